/** Evaluates edited initializers again, and brings the results into the live objects. Begin at {@code ValueUpdates}. */
@NullMarked
package dev.molt.internal.reload.update;

import org.jspecify.annotations.NullMarked;
