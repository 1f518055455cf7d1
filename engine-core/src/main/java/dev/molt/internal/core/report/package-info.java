/**
 * Internal. Messages for people: the log, error wording and suggestions, and the memory reserve that lets them be
 * written in a full heap. Begin at {@code Log}.
 */
@NullMarked
package dev.molt.internal.core.report;

import org.jspecify.annotations.NullMarked;
