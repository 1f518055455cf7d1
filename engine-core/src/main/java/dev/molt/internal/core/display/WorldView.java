package dev.molt.internal.core.display;

import dev.molt.internal.core.keys.KeyNames;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.session.WindowFeed;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Toolkit;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.swing.JComponent;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import org.jspecify.annotations.Nullable;

/**
 * Shows a world. The game thread draws each picture and Swing only copies it, so the window holds no script object,
 * and goes on answering while a script hangs.
 */
public class WorldView extends JComponent {
    private static final long serialVersionUID = 1;

    /** How often to redraw while no frames run, since edits and reloads still change the picture. */
    private static final int IDLE_MILLIS = 100;

    /** The same, while a component animates a preview. */
    private static final int PREVIEW_MILLIS = 33;

    /** The size, in device pixels, and the transform of the picture that Swing wants the game thread to draw. */
    private record Order(int width, int height, ViewTransform transform) {}

    private final Session session;
    private final WindowFeed feed;
    private final Renderer renderer;
    private final AtomicBoolean inFlight = new AtomicBoolean();
    private final AtomicBoolean asked = new AtomicBoolean();
    private final AtomicBoolean missed = new AtomicBoolean();
    private final Timer idle = new Timer(IDLE_MILLIS, event -> refresh());
    private volatile @Nullable Order order;
    private volatile @Nullable BufferedImage spare;
    private @Nullable BufferedImage shown;

    public WorldView(Session session) {
        this.session = session;
        renderer = new Renderer(session.world());
        setOpaque(true);
        setFocusable(true);
        setFocusTraversalKeysEnabled(false);
        feed = new WindowFeed(session);
        WindowInput input = new WindowInput(feed, this);
        input.listen();
        idle.addActionListener(event -> input.updateInputMethods());
        session.events().afterFrame(this::drawIfFree);
        idle.start();
    }

    /** Returns the scale and offset that fit the game's view into this component, in Swing's coordinates. */
    public ViewTransform transform() {
        return ViewTransform.fitting(session.world().viewSize(), getWidth(), getHeight());
    }

    /** Asks for a new picture soon. */
    public final void refresh() {
        double density = density();
        order = isShowing() && getWidth() > 0 && getHeight() > 0
                ? new Order(
                        (int) Math.ceil(getWidth() * density),
                        (int) Math.ceil(getHeight() * density),
                        transform().zoomed(density, 0, 0))
                : null;
        if (session.state() != PlayState.PLAYING && asked.compareAndSet(false, true)) {
            session.mailbox().post(() -> {
                asked.set(false);
                missed.set(inFlight.get());
                drawIfFree();
                return true;
            });
        }
    }

    /** Returns the device pixels per Swing pixel, such as 2 on a Retina screen. */
    protected final double density() {
        return getGraphicsConfiguration() == null
                ? 1
                : getGraphicsConfiguration().getDefaultTransform().getScaleX();
    }

    /**
     * Whether that key press interrupts a playback and gives control to the player. Modifiers and shortcuts do not, so
     * that a person can switch to the code editor while a loop runs.
     */
    protected boolean takesOver(KeyEvent press) {
        String key = AwtKeys.nameOf(press);
        return key != null
                && KeyNames.isGameKey(key)
                && !keepsFromGame(press)
                && !(press.isControlDown() || press.isAltDown() || press.isMetaDown());
    }

    /** Whether the window uses that key press or turn of the wheel itself, so that the game does not get it. */
    protected boolean keepsFromGame(InputEvent event) {
        return false;
    }

    public final WindowFeed feed() {
        return feed;
    }

    /** Draws one picture, on the game thread. */
    protected void draw(Renderer with, BufferedImage picture, ViewTransform transform) {
        with.drawView(picture, transform);
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        graphics.setColor(java.awt.Color.BLACK);
        graphics.fillRect(0, 0, getWidth(), getHeight());
        if (shown != null) {
            ((Graphics2D) graphics)
                    .drawImage(
                            shown, java.awt.geom.AffineTransform.getScaleInstance(1 / density(), 1 / density()), null);
        }
    }

    /** Skips drawing while Swing has not yet shown the last picture, so that a slow screen never slows the game. */
    private void drawIfFree() {
        Order wanted = order;
        if (wanted == null || !inFlight.compareAndSet(false, true)) {
            return;
        }
        BufferedImage reused = spare;
        BufferedImage picture =
                reused != null && reused.getWidth() == wanted.width && reused.getHeight() == wanted.height
                        ? reused
                        : new BufferedImage(wanted.width, wanted.height, BufferedImage.TYPE_INT_RGB);
        session.world().context().previewClock().advance();
        try {
            draw(renderer, picture, wanted.transform);
        } finally {
            SwingUtilities.invokeLater(() -> present(picture));
        }
    }

    private void present(BufferedImage picture) {
        spare = shown;
        shown = picture;
        idle.setDelay(session.world().context().previewClock().isAnimating() ? PREVIEW_MILLIS : IDLE_MILLIS);
        inFlight.set(false);
        paintImmediately(0, 0, getWidth(), getHeight());
        Toolkit.getDefaultToolkit().sync();
        // A redraw was skipped while this picture waited for Swing. Do it now, and not at the idle timer.
        if (missed.getAndSet(false)) {
            refresh();
        }
    }
}
