/**
 * Internal. For tests that Maven or an IDE has compiled: {@code TestCoroutines} lets coroutines wait, and
 * {@code PlainClasses} finds what a replay cannot repeat there.
 */
@NullMarked
package dev.molt.internal.reload.testing;

import org.jspecify.annotations.NullMarked;
