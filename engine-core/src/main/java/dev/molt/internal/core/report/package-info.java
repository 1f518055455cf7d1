/** Internal. Messages for people: the log, refusals and suggestions. Begin at {@code Log}. */
@NullMarked
package dev.molt.internal.core.report;

import org.jspecify.annotations.NullMarked;
