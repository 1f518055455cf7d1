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
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The editor's view of the world, with the grid, the selection's outlines and its handles. */
final class Viewport extends WorldView {
    private static final long serialVersionUID = 1;
    private static final int MARGIN = 16;
    private static final int OUTLINE_GAP = 3;

    /**
     * When a prefab is opened, the viewport zooms to what it draws. This is how many pictures it waits for the prefab
     * to draw anything, as an effect such as particles may be invisible at first.
     */
    private static final int PICTURES_TO_TRY = 10;

    private final Session session;
    private final ActorSelection selection;
    private final ViewportBar bar;
    private final ScenePicture scenePicture;
    private final ViewportMouse mouse;

    /** The pan and zoom that the user has chosen. It is null until they first pan or zoom. */
    private @Nullable ViewTransform chosen;

    /**
     * The area to zoom to so that the open prefab is in view, or null. During play it is ignored, and the game's view
     * is shown.
     */
    private @Nullable Framing prefabFraming;

    private @Nullable String openScene;

    /**
     * For how many more pictures the viewport waits for a newly opened prefab to draw something that it can zoom to. It
     * is 0 if the viewport is not waiting.
     */
    private final AtomicInteger picturesToTry = new AtomicInteger();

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
        setTransferHandler(new ViewportDrop(this, bar.grid(), actions));
        selection.listen(this::repaint);
        bar.onChange(this::repaint);
    }

    @Override
    public ViewTransform transform() {
        if (chosen != null) {
            return chosen;
        }
        return prefabFraming != null && state() == PlayState.STOPPED
                ? prefabFraming.in(getWidth(), getHeight())
                : ViewTransform.fitting(session.world().viewSize(), getWidth() - 2 * MARGIN, getHeight() - 2 * MARGIN)
                        .moved(MARGIN, MARGIN);
    }

    void fit() {
        prefabFraming = null;
        look(null);
    }

    /**
     * Tells the viewport which scene is open. When that changes, any automatic zoom to the previous scene is undone. If
     * the new scene has a single root and is not the starting scene from molt.json, it counts as a prefab, and the
     * viewport zooms to its actors.
     */
    void setOpenScene(String name) {
        if (!name.equals(openScene)) {
            openScene = name;
            if (prefabFraming != null) {
                fit();
            }
            picturesToTry.set(name.equals(session.world().context().settings().scene()) ? 0 : PICTURES_TO_TRY);
            refresh();
        }
    }

    void frameSelection() {
        Framing.of(actors(), selection.ids(), transform())
                .ifPresent(framing -> look(framing.in(getWidth(), getHeight())));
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
     * Whether the key press interrupts a playback and gives control to the player. F5 to F8 do not, because they are
     * the toolbar's shortcuts, and taking control discards the rest of the recording.
     */
    @Override
    protected boolean takesOver(KeyEvent press) {
        return super.takesOver(press) && (press.getKeyCode() < KeyEvent.VK_F5 || press.getKeyCode() > KeyEvent.VK_F8);
    }

    /**
     * Whether the editor uses the event itself, so that the game does not get it. The mouse wheel zooms the viewport,
     * but if the game's scripts read the wheel, then only while Ctrl is held.
     */
    @Override
    protected boolean keepsFromGame(InputEvent event) {
        return event instanceof MouseWheelEvent
                ? event.isControlDown() || !feed().wantsWheel()
                : super.keepsFromGame(event);
    }

    @Override
    protected void draw(Renderer with, BufferedImage picture, ViewTransform transform) {
        scenePicture.draw(with, picture, transform, density(), mouse.dragged());
        if (picturesToTry.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
            tryFramingPrefab(transform.zoomed(1 / density(), 0, 0));
        }
    }

    /**
     * Zooms to the open scene's actors if the game is stopped, the scene has one root, and it has drawn something in
     * the world. A scene that draws only in screen space, such as a menu, keeps the game's view, which shows it best.
     */
    private void tryFramingPrefab(ViewTransform drawnWith) {
        ActorMap map = actors();
        if (state() != PlayState.STOPPED || !hasOneRoot()) {
            picturesToTry.set(0);
        } else if (map.hasDrawing()) {
            picturesToTry.set(0);
            Framing.of(map, map.all(), drawnWith)
                    .ifPresent(found -> execute(() -> {
                        prefabFraming = found;
                        look(null);
                    }));
        }
    }

    /**
     * Whether the scene has exactly one root actor, as a prefab must. Actors that {@code onCreated} spawned do not
     * count. Call it on the game thread.
     */
    private boolean hasOneRoot() {
        return session.world().actors().list().stream()
                        .filter(actor -> actor.parent() == null && !actor.isDerived())
                        .count()
                == 1;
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
