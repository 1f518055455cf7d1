package dev.molt.internal.core.display;

import dev.molt.host.DecodedImage;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.world.LiveWorld;
import java.awt.Cursor;
import java.awt.Dimension;
import java.awt.GraphicsDevice;
import java.awt.GraphicsEnvironment;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.awt.event.ComponentAdapter;
import java.awt.event.ComponentEvent;
import java.awt.event.InputEvent;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;

/** The game window for where no GPU can be used: a Swing frame, whose picture is drawn on the processor. */
final class SoftwareWindow extends WorldView implements WindowDressing.Target {
    private static final long serialVersionUID = 1;

    private final LiveWorld world;
    private final JFrame frame;
    private final WindowDressing dressing;
    private Rectangle boundsBeforeFullscreen = new Rectangle();

    private SoftwareWindow(WindowUse use) {
        super(use.session());
        world = use.session().world();
        frame = SwingFrames.create(world.context().settings().title(), use.onClose());
        dressing = new WindowDressing(world, this);
        setName("game");
        setOverlay(use.overlay().apply(this));
        addKeyListener(new KeyAdapter() {
            // Whether the fullscreen key is down. The mode is toggled only at its release, as toggling creates a new
            // native window, which would report a held key as a new press, and so toggle again.
            private boolean armed;

            @Override
            public void keyPressed(KeyEvent event) {
                armed = isFullscreenKey(event);
            }

            @Override
            public void keyReleased(KeyEvent event) {
                if (armed) {
                    armed = false;
                    dressing.toggleFullscreen();
                }
            }
        });
        addComponentListener(new ComponentAdapter() {
            @Override
            public void componentResized(ComponentEvent event) {
                world.context().realWindow().resize(getWidth(), getHeight());
                refresh();
            }
        });
    }

    /** Opens the window later, on Swing's thread. */
    static void open(WindowUse use) {
        SwingUtilities.invokeLater(() -> new SoftwareWindow(use).open());
    }

    private void open() {
        Settings settings = world.context().settings();
        Rectangle room = GraphicsEnvironment.getLocalGraphicsEnvironment().getMaximumWindowBounds();
        double scale = Math.min(1, Math.min(room.getWidth() / settings.width(), room.getHeight() / settings.height()));
        setPreferredSize(new Dimension((int) (settings.width() * scale), (int) (settings.height() * scale)));
        frame.add(this);
        frame.pack();
        frame.setLocationRelativeTo(null);
        dressing.apply();
        frame.setVisible(true);
        requestFocusInWindow();
        refresh();
    }

    @Override
    public ViewTransform transform() {
        double density = density();
        return ViewTransform.inWindow(
                        world.window().scaling(), world.viewSize(), (int) Math.ceil(getWidth() * density), (int)
                                Math.ceil(getHeight() * density))
                .zoomed(1 / density, 0, 0);
    }

    @Override
    protected boolean keepsFromGame(InputEvent event) {
        return event instanceof KeyEvent press && isFullscreenKey(press) || super.keepsFromGame(event);
    }

    @Override
    protected void draw(Renderer with, BufferedImage picture, ViewTransform transform) {
        super.draw(with, picture, transform);
        dressing.readWorld();
    }

    @Override
    protected void afterPicture() {
        dressing.apply();
    }

    @Override
    public void setTitle(String title) {
        frame.setTitle(title);
    }

    @Override
    public void setIcon(DecodedImage icon) {
        frame.setIconImage(padded(icon, icon.width(), icon.height()));
    }

    @Override
    public void setCursor(boolean visible, @Nullable DecodedImage image, int hotspotX, int hotspotY) {
        DecodedImage shown = visible ? image : new DecodedImage(1, 1, new int[1]);
        Toolkit toolkit = Toolkit.getDefaultToolkit();
        Dimension size = shown == null ? new Dimension() : toolkit.getBestCursorSize(shown.width(), shown.height());
        if (shown == null || size.width == 0) {
            setCursor(Cursor.getDefaultCursor());
            return;
        }
        // Pad a small cursor image to the size that the system wants. AWT would otherwise stretch it.
        BufferedImage whole = padded(shown, Math.max(size.width, shown.width()), Math.max(size.height, shown.height()));
        Point hotspot = visible
                ? new Point(hotspotX * size.width / whole.getWidth(), hotspotY * size.height / whole.getHeight())
                : new Point();
        setCursor(toolkit.createCustomCursor(whole, hotspot, "game"));
    }

    @Override
    public void setFullscreen(boolean fullscreen) {
        GraphicsDevice screen = frame.getGraphicsConfiguration().getDevice();
        if (fullscreen) {
            boundsBeforeFullscreen = frame.getBounds();
        } else {
            screen.setFullScreenWindow(null);
        }
        // A frame's title bar can be taken away only while the frame has no native window.
        frame.dispose();
        frame.setUndecorated(fullscreen);
        if (fullscreen && System.getProperty("os.name").startsWith("Windows")) {
            // On Windows, just cover the screen with the borderless frame. AWT's fullscreen mode would start Direct3D,
            // and this window must work without a GPU.
            frame.setBounds(screen.getDefaultConfiguration().getBounds());
        } else if (fullscreen) {
            screen.setFullScreenWindow(frame);
        } else {
            frame.setBounds(boundsBeforeFullscreen);
        }
        frame.setVisible(true);
        requestFocusInWindow();
    }

    private boolean isFullscreenKey(KeyEvent press) {
        String key = AwtKeys.nameOf(press);
        return key != null && feed().isFullscreenKey(key, press.isAltDown());
    }

    private static BufferedImage padded(DecodedImage image, int width, int height) {
        BufferedImage result = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        result.setRGB(0, 0, image.width(), image.height(), image.argb(), 0, image.width());
        return result;
    }
}
