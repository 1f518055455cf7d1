package dev.molt.internal.editor.window;

import dev.molt.Camera;
import dev.molt.internal.control.command.EngineStatus;
import dev.molt.internal.core.display.Overlay;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.session.WindowFeed;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The overlay that all windows share during development. It shows an actor's path over time (its trail), a banner for
 * errors, the rerun button and a brief note after a reload. It also handles the keys that rewind and advance the game;
 * see {@link TimeKeys}.
 */
class Banners implements Overlay {
    private static final int NOTE_MILLIS = 2000;
    private static final int MAX_PROBLEMS = 4;

    private record Note(String text, Color color) {}

    private final Host window;
    private final AsyncCommands asyncCommands;
    private final TimeControl time;
    private final TimeKeys timeKeys;
    private final WindowFeed feed;
    private final Camera camera;
    private List<String> problems = List.of();
    private RerunOffer rerun = RerunOffer.NONE;
    private Rectangle rerunBounds = new Rectangle();
    private @Nullable Note note;

    /**
     * The path of the traced actor, in window coordinates that match the latest picture, or null if no actor is traced.
     * The game thread writes it.
     */
    private volatile @Nullable TrailDrawing trail;

    Banners(Host window, Session session, AsyncCommands asyncCommands, TimeControl time) {
        this.window = window;
        this.asyncCommands = asyncCommands;
        this.time = time;
        timeKeys = new TimeKeys(time, asyncCommands);
        feed = new WindowFeed(session);
        camera = session.world().camera();
        session.world().log().listen(entry -> {
            if (entry.topic() == Log.Topic.RELOADED) {
                window.execute(() -> showNote(entry.text(), BannerPainter.GOOD, NOTE_MILLIS));
            }
        });
        asyncCommands.events().onStatus(this::follow);
    }

    /**
     * Returns the lines of a hint to show at the top of the window, below any error banner. There are none unless a
     * subclass overrides this.
     */
    List<String> hint() {
        return List.of();
    }

    /**
     * Shows the error of a refused command, such as a failed rerun, in the bottom left corner. It stays longer than
     * other notes, as it takes longer to read.
     */
    final void showRefusal(String text) {
        showNote(text, BannerPainter.BROKEN, 4 * NOTE_MILLIS);
    }

    @Override
    public final void pictureDrawn(ViewTransform transform) {
        TrailDrawing now = time.trail().isEmpty() ? null : TrailDrawing.of(time.trail(), camera, transform);
        if (!Objects.equals(now, trail)) {
            trail = now;
            window.execute(window::repaintOverlay);
        }
        time.update();
    }

    @Override
    public final boolean isEmpty() {
        return trail == null
                && note == null
                && problems.isEmpty()
                && rerun.text().isEmpty()
                && hint().isEmpty();
    }

    @Override
    public final void paint(Graphics2D pen, int width, int height) {
        TrailDrawing shownTrail = trail;
        if (shownTrail != null) {
            shownTrail.paint(pen);
        }
        BannerPainter boxes = new BannerPainter(pen, width, height);
        boxes.problems(problems);
        boxes.hint(hint());
        if (!rerun.text().isEmpty()) {
            rerunBounds = boxes.button(rerun.text());
        }
        if (note != null) {
            boxes.note(note.text, note.color);
        }
    }

    @Override
    public final String description() {
        return Stream.of(problems, hint(), List.of(rerun.text()))
                .flatMap(List::stream)
                .collect(Collectors.joining("\n"))
                .strip();
    }

    @Override
    public final boolean keeps(String key, boolean withCtrl) {
        return feed.isTimeKey(key, withCtrl);
    }

    @Override
    public final void keyPressed(String key, boolean withCtrl) {
        timeKeys.press(key, keeps(key, withCtrl));
    }

    @Override
    public final void keyReleased(String key) {
        timeKeys.release(key);
    }

    @Override
    public final void focusLost() {
        timeKeys.letGo();
    }

    @Override
    public final boolean click(double x, double y) {
        boolean hit = !rerun.text().isEmpty() && rerunBounds.contains(x, y);
        if (hit) {
            rerun.click().run();
        }
        return hit;
    }

    private void follow(EngineStatus status) {
        String before = description();
        rerun = RerunOffer.of(status, asyncCommands);
        problems = Stream.concat(status.errors().stream(), status.suspended().stream())
                .limit(MAX_PROBLEMS)
                .map(problem -> Theme.oneLine(problem.lines().findFirst().orElse("")))
                .toList();
        if (!description().equals(before)) {
            window.repaintOverlay();
        }
    }

    @SuppressWarnings("ReferenceEquality") // A later note may have the same text, and has its own time to stay.
    private void showNote(String text, Color color, int millis) {
        Note shown = new Note(Theme.oneLine(text), color);
        note = shown;
        window.repaintOverlay();
        asyncCommands.onWindowAfter(millis, () -> {
            if (note == shown) {
                note = null;
                window.repaintOverlay();
            }
        });
    }
}
