/** Internal. Messages for people: the log, refusals and suggestions. */
@NullMarked
package dev.molt.internal.core.report;

import org.jspecify.annotations.NullMarked;
