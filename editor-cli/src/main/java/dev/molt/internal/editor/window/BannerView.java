package dev.molt.internal.editor.window;

import dev.molt.internal.core.display.AwtKeys;
import dev.molt.internal.core.display.WorldView;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.session.Session;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.SwingUtilities;
import javax.swing.Timer;

/**
 * The view that both windows share. Over the game it draws the trail, a banner for errors, the rerun button and a
 * brief note after a reload. It also handles the keys that move in time.
 */
class BannerView extends WorldView {
    private static final long serialVersionUID = 1;
    private static final int NOTE_MILLIS = 2000;
    private static final int MAX_LINES = 4;
    private static final Color BROKEN = new Color(0xB3261E);
    private static final Color GOOD = new Color(0x2E7D32);
    private static final Color HINT = new Color(0x23406B);
    private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);

    private final TimeControl time;
    private final RerunButton rerun;
    private final Timer fade = new Timer(NOTE_MILLIS, event -> clearNote());
    private List<String> problems = List.of();
    private String note = "";
    private Color noteColor = GOOD;

    BannerView(Session session, AsyncCommands asyncCommands, TimeControl time) {
        super(session);
        this.time = time;
        new TimeKeys(time, this::keepsFromGame).listenTo(this);
        fade.setRepeats(false);
        session.world().log().listen(entry -> {
            if (entry.topic() == Log.Topic.RELOADED) {
                SwingUtilities.invokeLater(() -> showNote(entry.text(), GOOD));
            }
        });
        rerun = new RerunButton(asyncCommands, HINT);
        rerun.setFont(FONT);
        add(rerun);
        asyncCommands.events().onStatus(status -> {
            rerun.follow(status);
            doLayout();
            problems = Stream.concat(status.errors().stream(), status.suspended().stream())
                    .map(problem -> Theme.oneLine(problem.lines().findFirst().orElse("")))
                    .toList();
            getAccessibleContext().setAccessibleDescription(String.join("\n", problems));
            repaint();
        });
    }

    /** Gives this component an accessible context, so that a screen reader can read the banner's text. */
    @Override
    public final javax.accessibility.AccessibleContext getAccessibleContext() {
        if (accessibleContext == null) {
            accessibleContext = new AccessibleJComponent() {};
        }
        return accessibleContext;
    }

    @Override
    public final void doLayout() {
        Dimension size = rerun.getPreferredSize();
        rerun.setBounds(
                getWidth() - size.width - Theme.GAP, getHeight() - size.height - Theme.GAP, size.width, size.height);
    }

    /** Lets a subclass draw over the picture and under the banner. */
    void paintMarks(Graphics2D pen) {}

    /**
     * Returns the lines of a hint to show in a box below the banner. There are none unless a subclass overrides this.
     */
    List<String> hint() {
        return List.of();
    }

    /** Draws the game, on the game thread. */
    void drawWorld(Renderer with, BufferedImage picture, ViewTransform transform) {
        with.drawView(picture, transform);
    }

    final void showRefusal(String text) {
        showNote(text, BROKEN);
    }

    @Override
    protected boolean keepsFromGame(InputEvent event) {
        String key = event instanceof KeyEvent press ? AwtKeys.nameOf(press) : null;
        return key != null && feed().isTimeKey(key, event.isControlDown());
    }

    @Override
    protected final void draw(Renderer with, BufferedImage picture, ViewTransform transform) {
        drawWorld(with, picture, transform);
        if (!time.trail().isEmpty()) {
            TrailDrawing.draw(picture, time.trail(), with.worldSpace(transform), density());
        }
        time.update();
    }

    @Override
    protected final void paintComponent(Graphics graphics) {
        super.paintComponent(graphics);
        Graphics2D pen = (Graphics2D) graphics.create();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setFont(FONT);
        paintMarks(pen);
        FontMetrics metrics = pen.getFontMetrics();
        List<String> lines = problems.stream()
                .limit(MAX_LINES)
                .flatMap(problem -> wrap(problem, metrics).stream())
                .limit(MAX_LINES)
                .toList();
        if (!lines.isEmpty()) {
            paintBox(pen, lines, BROKEN, 0, 0, getWidth());
        }
        List<String> hint =
                hint().stream().flatMap(line -> wrap(line, metrics).stream()).toList();
        if (!hint.isEmpty()) {
            int width = hint.stream().mapToInt(metrics::stringWidth).max().orElse(0) + 2 * Theme.GAP;
            int top = lines.isEmpty() ? 0 : lines.size() * metrics.getHeight() + Theme.GAP;
            paintBox(pen, hint, HINT, (getWidth() - width) / 2, top, width);
        }
        if (!note.isEmpty()) {
            List<String> noteLines = wrap(note, metrics);
            int bottom = rerun.isVisible() ? rerun.getY() : getHeight();
            paintBox(
                    pen,
                    noteLines,
                    noteColor,
                    Theme.GAP,
                    bottom - noteLines.size() * metrics.getHeight() - 2 * Theme.GAP,
                    noteLines.stream().mapToInt(metrics::stringWidth).max().orElse(0) + 2 * Theme.GAP);
        }
        pen.dispose();
    }

    private void showNote(String text, Color color) {
        note = Theme.oneLine(text);
        noteColor = color;
        // An error, such as that of a failed rerun, stays on screen longer, as it takes longer to read.
        fade.setInitialDelay(color.equals(BROKEN) ? 4 * NOTE_MILLIS : NOTE_MILLIS);
        fade.restart();
        repaint();
    }

    private void clearNote() {
        note = "";
        repaint();
    }

    private static void paintBox(Graphics2D pen, List<String> lines, Color color, int x, int y, int width) {
        FontMetrics metrics = pen.getFontMetrics();
        pen.setColor(color);
        pen.fillRect(x, y, width, lines.size() * metrics.getHeight() + Theme.GAP);
        pen.setColor(Color.WHITE);
        for (int i = 0; i < lines.size(); i++) {
            pen.drawString(
                    lines.get(i), x + Theme.GAP, y + Theme.GAP / 2 + i * metrics.getHeight() + metrics.getAscent());
        }
    }

    private List<String> wrap(String text, FontMetrics metrics) {
        List<String> lines = new ArrayList<>();
        String line = "";
        for (String word : text.split(" ", -1)) {
            if (!line.isEmpty() && metrics.stringWidth(line + word) > getWidth() - 2 * Theme.GAP) {
                lines.add(line);
                line = "";
            }
            line += word + " ";
        }
        lines.add(line);
        return lines;
    }
}
