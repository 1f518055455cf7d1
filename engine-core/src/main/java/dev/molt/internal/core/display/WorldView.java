package dev.molt.internal.core.display;

import dev.molt.internal.core.keys.KeyNames;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.session.WindowFeed;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Toolkit;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.awt.image.BufferedImage;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.accessibility.AccessibleContext;
import javax.swing.JComponent;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import org.jspecify.annotations.Nullable;

/**
 * Shows a world. The game thread draws each picture and Swing only copies it, so the window holds no script object,
 * and goes on answering while a script hangs.
 */
public class WorldView extends JComponent implements Overlay.Host {
    private static final long serialVersionUID = 1;

    /** How often to redraw while no frames run, since edits and reloads still change the picture. */
    private static final int IDLE_MILLIS = 100;

    /** How often to redraw while no frames run and a component animates a preview. */
    private static final int PREVIEW_MILLIS = 33;

    /** The size, in device pixels, and the transform of the picture that Swing wants the game thread to draw. */
    private record Order(int width, int height, double density, ViewTransform transform) {}

    private final Session session;
    private final WindowFeed feed;
    private final Renderer renderer;
    private final AtomicBoolean inFlight = new AtomicBoolean();
    private final AtomicBoolean asked = new AtomicBoolean();
    private final AtomicBoolean missed = new AtomicBoolean();
    private final Timer idle = new Timer(IDLE_MILLIS, event -> refresh());
    private volatile @Nullable Order order;
    private volatile @Nullable BufferedImage spare;
    private volatile Overlay overlay = Overlay.NONE;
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

    /** Lays the overlay over the picture, and gives it the keys and clicks first. */
    protected final void setOverlay(Overlay shownOnTop) {
        overlay = shownOnTop;
    }

    final Overlay overlay() {
        return overlay;
    }

    @Override
    public final void execute(Runnable work) {
        SwingUtilities.invokeLater(work);
    }

    @Override
    public final void repaintOverlay() {
        getAccessibleContext().setAccessibleDescription(overlay.description());
        repaint();
    }

    /** Gives this component an accessible context, so that a screen reader can read the overlay's text. */
    @Override
    public final AccessibleContext getAccessibleContext() {
        if (accessibleContext == null) {
            accessibleContext = new AccessibleJComponent() {};
        }
        return accessibleContext;
    }

    @Override
    public final void refresh() {
        double density = density();
        order = isShowing() && getWidth() > 0 && getHeight() > 0
                ? new Order(
                        (int) Math.ceil(getWidth() * density),
                        (int) Math.ceil(getHeight() * density),
                        density,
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
     * Whether the key press interrupts the playback of recorded input, and gives control to the player. Modifiers and
     * shortcuts such as Alt+Tab do not, so that a person can switch to the code editor while a range of frames is
     * played in a loop.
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
        String key = event instanceof KeyEvent press ? AwtKeys.nameOf(press) : null;
        return key != null && overlay.keeps(key, event.isControlDown());
    }

    public final WindowFeed feed() {
        return feed;
    }

    /** Draws one picture, on the game thread. */
    protected void draw(Renderer with, BufferedImage picture, ViewTransform transform) {
        with.drawView(picture, transform);
    }

    /** Lets a subclass draw over the picture and under the overlay. */
    protected void paintMarks(Graphics2D pen) {}

    /** Called on Swing's thread when a new picture has been shown. */
    protected void afterPicture() {}

    @Override
    protected final void processMouseEvent(MouseEvent event) {
        boolean isLeftPress = event.getID() == MouseEvent.MOUSE_PRESSED && event.getButton() == MouseEvent.BUTTON1;
        if (!isLeftPress || !overlay.click(event.getX(), event.getY())) {
            super.processMouseEvent(event);
        }
    }

    @Override
    protected final void paintComponent(Graphics graphics) {
        graphics.setColor(java.awt.Color.BLACK);
        graphics.fillRect(0, 0, getWidth(), getHeight());
        if (shown != null) {
            ((Graphics2D) graphics)
                    .drawImage(
                            shown, java.awt.geom.AffineTransform.getScaleInstance(1 / density(), 1 / density()), null);
        }
        Graphics2D pen = (Graphics2D) graphics.create();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        paintMarks(pen);
        overlay.paint(pen, getWidth(), getHeight());
        pen.dispose();
    }

    /**
     * Draws a picture on the game thread, and hands it to Swing. It does nothing while Swing has not yet shown the last
     * picture, so that a slow screen never slows the game.
     */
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
            overlay.pictureDrawn(wanted.transform.zoomed(1 / wanted.density, 0, 0));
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
        afterPicture();
        // The game thread skips drawing while Swing has not yet shown the previous picture. If that happened, ask for a
        // new picture now instead of waiting for the idle timer. While the game plays, refresh() draws nothing, but is
        // needed to tell the game thread this Swing component's current size.
        if (missed.getAndSet(false) || session.state() == PlayState.PLAYING) {
            refresh();
        }
    }
}
