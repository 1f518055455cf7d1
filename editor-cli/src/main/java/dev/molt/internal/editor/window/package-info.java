/**
 * Internal. The editor window and the game window's banner: Swing fronts on the commands. They hold ids, names and JSON alone.
 * Begin at {@code Windows}.
 */
@NullMarked
package dev.molt.internal.editor.window;

import org.jspecify.annotations.NullMarked;
