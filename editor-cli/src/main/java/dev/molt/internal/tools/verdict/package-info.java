/**
 * Internal. The results, XML report and exit guard that {@code molt test} and {@code molt replay} share, so that their
 * exit codes and reports can be trusted. Begin at {@code ExitGuard}.
 */
@NullMarked
package dev.molt.internal.tools.verdict;

import org.jspecify.annotations.NullMarked;
