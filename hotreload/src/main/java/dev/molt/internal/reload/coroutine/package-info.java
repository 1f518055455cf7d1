/**
 * Internal. The bytecode of coroutines. {@code CoroutineCheck} marks what may wait as a file is compiled, and
 * {@code CoroutineRewriter} makes it resumable. Begin at {@code CoroutineCode}, which finds the points at which a
 * method can go on, for the rewriter and for a reload alike.
 */
@NullMarked
package dev.molt.internal.reload.coroutine;

import org.jspecify.annotations.NullMarked;
