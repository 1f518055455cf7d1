package dev.molt.internal.core.display;

import dev.molt.internal.core.session.Session;
import java.util.function.Function;

/**
 * What a game window needs: the session to show, a factory for its overlay, and a close handler. The window calls both
 * callbacks on its own thread.
 *
 * @param onClose runs when somebody asks to close the window, which stays open until the process ends
 */
public record WindowUse(Session session, Function<Overlay.Host, Overlay> overlay, Runnable onClose) {}
