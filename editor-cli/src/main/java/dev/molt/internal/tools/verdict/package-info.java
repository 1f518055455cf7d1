/** Internal. What {@code molt test} and {@code molt replay} share to make their exit code and report true. Begin at {@code ExitGuard}. */
@NullMarked
package dev.molt.internal.tools.verdict;

import org.jspecify.annotations.NullMarked;
