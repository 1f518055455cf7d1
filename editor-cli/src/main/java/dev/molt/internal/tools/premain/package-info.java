/** Internal. The entry point of the flag that {@code molt agent} prints: {@link Premain}. */
@NullMarked
package dev.molt.internal.tools.premain;

import org.jspecify.annotations.NullMarked;
