/**
 * Internal. Adds to compiled classes what live reloading needs. A shipped game gets only a few of these rewrites, such
 * as those of {@link ChanceRewriter} and {@link Release}. Begin at {@link Rewritten}.
 */
@NullMarked
package dev.molt.internal.reload.rewrite;

import org.jspecify.annotations.NullMarked;
