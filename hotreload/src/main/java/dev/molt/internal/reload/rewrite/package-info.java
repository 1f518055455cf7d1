/**
 * Internal. Adds to compiled classes what live reloading needs. A shipped game has none of it. Begin at
 * {@link Rewritten}.
 */
@NullMarked
package dev.molt.internal.reload.rewrite;

import org.jspecify.annotations.NullMarked;
