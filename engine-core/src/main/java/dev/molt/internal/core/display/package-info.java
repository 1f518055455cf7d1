/**
 * Internal. Opens the game's window, and holds the software one and what it shares with the editor and the GPU window.
 * Begin at {@code GameWindow}.
 */
@NullMarked
package dev.molt.internal.core.display;

import org.jspecify.annotations.NullMarked;
