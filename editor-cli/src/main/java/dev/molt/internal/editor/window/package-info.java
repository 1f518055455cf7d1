/**
 * Internal. The editor window, and the banner and keys of the game window. Begin at {@code WindowOpener}.
 *
 * <p>They change the engine by sending {@code Command} records through {@code AsyncCommands}, and update their panels
 * from the {@code EventFeed}. Actors are read directly only on the game thread: to draw a picture, and in
 * {@code AsyncCommands.read}. What they keep of the world is ids, names, geometry and JSON, never an actor or a
 * script's object, so that a window cannot keep old classes loaded.
 */
@NullMarked
package dev.molt.internal.editor.window;

import org.jspecify.annotations.NullMarked;
