/** Internal. The entry point of a built game. Begin at {@code ShippedGame}. */
@NullMarked
package dev.molt.internal.core.shipped;

import org.jspecify.annotations.NullMarked;
