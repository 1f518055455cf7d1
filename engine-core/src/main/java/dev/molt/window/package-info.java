/** The game's window, from {@link dev.molt.World#window}. */
@NullMarked
package dev.molt.window;

import org.jspecify.annotations.NullMarked;
