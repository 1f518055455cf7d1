package dev.molt.internal.editor.window;

import dev.molt.internal.core.display.WorldView;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseWheelEvent;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import org.jspecify.annotations.Nullable;

/** The editor's view of the world, with the grid, the selection's outlines and its handles. */
final class Viewport extends WorldView {
    private static final long serialVersionUID = 1;
    private static final int MARGIN = 16;
    private static final int OUTLINE_GAP = 3;

    private final Session session;
    private final ActorSelection selection;
    private final ViewportBar bar;
    private final ScenePicture scenePicture;
    private final ViewportMouse mouse;

    /** The pan and zoom that the user has chosen. It is null until they first pan or zoom. */
    private @Nullable ViewTransform chosen;

    Viewport(
            Session session,
            AsyncCommands asyncCommands,
            TimeControl time,
            ActorSelection selection,
            ViewportBar bar,
            ActorActions actions) {
        super(session);
        setOverlay(new Banners(this, session, asyncCommands, time));
        this.session = session;
        this.selection = selection;
        this.bar = bar;
        scenePicture = new ScenePicture(session);
        mouse = new ViewportMouse(this, asyncCommands, selection, bar);
        setName("viewport");
        addMouseListener(mouse);
        addMouseMotionListener(mouse);
        addMouseWheelListener(mouse);
        new ViewportKeys(this, mouse, bar, selection, actions).listen();
        setTransferHandler(new PrefabDrop(this, bar.grid(), actions));
        selection.listen(this::repaint);
        bar.onChange(this::repaint);
    }

    @Override
    public ViewTransform transform() {
        return chosen != null
                ? chosen
                : ViewTransform.fitting(session.world().viewSize(), getWidth() - 2 * MARGIN, getHeight() - 2 * MARGIN)
                        .moved(MARGIN, MARGIN);
    }

    void fit() {
        look(null);
    }

    void look(@Nullable ViewTransform transform) {
        chosen = transform;
        refresh();
    }

    PlayState state() {
        return session.state();
    }

    ActorMap actors() {
        return scenePicture.whole();
    }

    /** Whether a drag is changing actors just now. Any thread may call this. */
    boolean isDraggingActors() {
        return !mouse.dragged().isEmpty();
    }

    /**
     * F5 to F8 are the toolbar's shortcuts. They must not count as game input, which would drop the recorded future.
     */
    @Override
    protected boolean takesOver(KeyEvent press) {
        return super.takesOver(press) && (press.getKeyCode() < KeyEvent.VK_F5 || press.getKeyCode() > KeyEvent.VK_F8);
    }

    /** The wheel zooms, unless the game reads it. It then zooms with Ctrl. */
    @Override
    protected boolean keepsFromGame(InputEvent event) {
        return event instanceof MouseWheelEvent
                ? event.isControlDown() || !feed().wantsWheel()
                : super.keepsFromGame(event);
    }

    @Override
    protected void draw(Renderer with, BufferedImage picture, ViewTransform transform) {
        scenePicture.draw(with, picture, transform, density(), mouse.dragged());
    }

    @Override
    protected void paintMarks(Graphics2D pen) {
        ActorMap map = scenePicture.latest();
        boolean editable = state() != PlayState.PLAYING;
        if (editable) {
            bar.grid().paint(pen, map, getWidth(), getHeight());
        }
        pen.setColor(Theme.ACCENT);
        pen.setStroke(new BasicStroke(1.5f));
        for (int actor : selection.ids()) {
            map.outline(actor)
                    .ifPresent(box -> pen.draw(new Rectangle2D.Double(
                            box.getX() - OUTLINE_GAP,
                            box.getY() - OUTLINE_GAP,
                            box.getWidth() + 2 * OUTLINE_GAP,
                            box.getHeight() + 2 * OUTLINE_GAP)));
        }
        if (editable) {
            Handles.of(bar.tool(), map, selection.ids()).ifPresent(handles -> handles.paint(pen));
        }
        mouse.paint(pen);
    }
}
