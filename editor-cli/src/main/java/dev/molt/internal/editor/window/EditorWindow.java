package dev.molt.internal.editor.window;

import dev.molt.MoltException;
import dev.molt.internal.control.command.Command;
import dev.molt.internal.control.command.EngineStatus;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.control.command.WorldEdit;
import dev.molt.internal.core.audio.Device;
import dev.molt.internal.core.display.SwingFrames;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.GraphicsEnvironment;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JSplitPane;
import javax.swing.JToolBar;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;

/**
 * The editor: a toolbar, the actor tree, the scenes, the viewport, the timeline, the assets, the inspector and the log.
 */
final class EditorWindow {
    private final Session session;
    private final AsyncCommands asyncCommands;
    private final ScriptCreator scriptCreator;
    private final ActorSelection selection = new ActorSelection();
    private final JFrame frame = SwingFrames.create("Molt", this::close);
    private final ViewportBar viewportBar = new ViewportBar(selection);
    private final ActorActions actions;
    private final Saving saving;
    private final ScenesPanel scenes;
    private final AssetsPanel assets;
    private final Viewport viewport;
    private final TimelinePanel timeline;
    private final InspectorPanel inspector;
    private final LogPanel log;
    private final JLabel state = Theme.label("");
    private final Map<TransportIcon, JButton> transport = new EnumMap<>(TransportIcon.class);

    EditorWindow(Session session, AsyncCommands asyncCommands, TimeControl time, ScriptCreator scriptCreator) {
        this.scriptCreator = scriptCreator;
        this.session = session;
        this.asyncCommands = asyncCommands;
        actions = new ActorActions(asyncCommands, selection, session.world().log());
        viewport = new Viewport(session, asyncCommands, time, selection, viewportBar, actions);
        timeline = new TimelinePanel(time, selection, viewport);

        log = new LogPanel(session.world().log());
        saving = new Saving(frame, asyncCommands, log);
        Project project = session.world().context().project();
        AssetCatalog catalog =
                new AssetCatalog(project, AsyncCommands.newWorker("molt-window-previews"), asyncCommands::onWindow);
        asyncCommands.events().onAssets(catalog::setFiles);
        SoundPlayer player = new SoundPlayer(project, session.world().log(), Device::new);
        assets = new AssetsPanel(catalog, player);
        inspector = new InspectorPanel(
                asyncCommands, selection, saving, new ControlFactory(asyncCommands, catalog, player));
        scenes = new ScenesPanel(asyncCommands, selection, saving, log);
    }

    void open() {
        asyncCommands.onReply(this::report);
        asyncCommands.events().onStatus(this::showStatus);
        JPanel world = new JPanel(new BorderLayout());
        world.add(viewportBar, BorderLayout.NORTH);
        world.add(viewport);
        world.add(timeline, BorderLayout.SOUTH);
        JSplitPane lists = split(
                JSplitPane.VERTICAL_SPLIT,
                sized(new ActorsPanel(asyncCommands, selection, actions, viewport::isDraggingActors), 200, 240),
                sized(scenes, 200, 120),
                0.8);
        JSplitPane below =
                split(JSplitPane.HORIZONTAL_SPLIT, sized(assets, 200, 196), sized(Theme.scrolling(log), 200, 196), 0.5);
        JSplitPane middle = split(JSplitPane.VERTICAL_SPLIT, sized(world, 400, 340), below, 1);
        JSplitPane left = split(JSplitPane.HORIZONTAL_SPLIT, lists, middle, 0);
        frame.add(toolbar(), BorderLayout.NORTH);
        frame.add(split(JSplitPane.HORIZONTAL_SPLIT, left, sized(Theme.scrolling(inspector), 330, 300), 1));
        frame.pack();
        Rectangle room = GraphicsEnvironment.getLocalGraphicsEnvironment().getMaximumWindowBounds();
        frame.setMinimumSize(new Dimension(Math.min(room.width, 780), Math.min(room.height, 440)));
        frame.setSize(Math.min(room.width, 1280), Math.min(room.height, 760));
        frame.setLocationRelativeTo(null);
        frame.setVisible(true);
        viewport.requestFocusInWindow();
    }

    private JToolBar toolbar() {
        int menu = Toolkit.getDefaultToolkit().getMenuShortcutKeyMaskEx();
        JToolBar bar = new JToolBar();
        bar.setBorder(BorderFactory.createCompoundBorder(
                BorderFactory.createMatteBorder(0, 0, 1, 0, Theme.LINE),
                BorderFactory.createEmptyBorder(4, 6, 4, Theme.GAP + 2)));
        for (TransportIcon glyph : TransportIcon.values()) {
            String verb = glyph.name().toLowerCase(Locale.ROOT);
            JButton button = action(bar, "", verb, KeyStroke.getKeyStroke(KeyEvent.VK_F5 + glyph.ordinal(), 0), () -> {
                viewport.requestFocusInWindow();
                afterTyping(() -> asyncCommands.run(commandOf(glyph)));
            });
            button.setIcon(glyph);
            button.setMargin(new java.awt.Insets(7, 9, 7, 9));
            transport.put(glyph, button);
        }
        bar.addSeparator();
        action(
                bar,
                "Undo",
                "undo",
                KeyStroke.getKeyStroke(KeyEvent.VK_Z, menu),
                () -> asyncCommands.run(new WorldEdit.Undo()));
        action(
                bar,
                "Redo",
                "redo",
                KeyStroke.getKeyStroke(KeyEvent.VK_Z, menu | InputEvent.SHIFT_DOWN_MASK),
                () -> asyncCommands.run(new WorldEdit.Redo()));
        bind(KeyStroke.getKeyStroke(KeyEvent.VK_Y, menu), () -> asyncCommands.run(new WorldEdit.Redo()));
        action(bar, "Save", "save", KeyStroke.getKeyStroke(KeyEvent.VK_S, menu), () -> {
            viewport.requestFocusInWindow();
            afterTyping(saving::save);
        });
        bar.addSeparator();
        action(bar, "Add actor", "add an actor", KeyStroke.getKeyStroke(KeyEvent.VK_N, menu), () -> actions.add(frame));
        JButton makePrefab = Theme.tool(
                "Make prefab",
                "Write the selected actor as a prefab, and make it an instance",
                () -> actions.makePrefab(frame));
        makePrefab.setMargin(new java.awt.Insets(4, Theme.GAP, 4, Theme.GAP));
        makePrefab.setEnabled(false);
        selection.listen(() -> makePrefab.setEnabled(selection.ids().size() == 1));
        bar.add(makePrefab);
        action(
                bar,
                "New script",
                "make a script",
                KeyStroke.getKeyStroke(KeyEvent.VK_N, menu | InputEvent.SHIFT_DOWN_MASK),
                this::newScript);
        bar.addSeparator();
        action(bar, "Fit view", "fit the view", KeyStroke.getKeyStroke(KeyEvent.VK_0, menu), viewport::fit);
        bar.add(Box.createHorizontalGlue());
        state.setForeground(Theme.DIM);
        state.setName("state");
        bar.add(state);
        return bar;
    }

    private JButton action(JToolBar bar, String text, String name, KeyStroke key, Runnable work) {
        String keys = (key.getModifiers() == 0
                        ? ""
                        : InputEvent.getModifiersExText(key.getModifiers() & -InputEvent.SHIFT_DOWN_MASK) + "+")
                + KeyEvent.getKeyText(key.getKeyCode());
        JButton button =
                Theme.tool(text, Character.toUpperCase(name.charAt(0)) + name.substring(1) + " (" + keys + ")", work);
        button.setName(name);
        button.setMargin(new java.awt.Insets(4, Theme.GAP, 4, Theme.GAP));
        bind(key, work);
        bar.add(button);
        return button;
    }

    private void bind(KeyStroke key, Runnable work) {
        frame.getRootPane().registerKeyboardAction(event -> work.run(), key, JComponent.WHEN_IN_FOCUSED_WINDOW);
    }

    /**
     * Runs the work after the pending focus events, so that a text field that loses the focus sends its value first.
     */
    private static void afterTyping(Runnable work) {
        SwingUtilities.invokeLater(() -> SwingUtilities.invokeLater(work));
    }

    private static Command commandOf(TransportIcon glyph) {
        return switch (glyph) {
            case PLAY -> Command.Simple.PLAY;
            case PAUSE -> Command.Simple.PAUSE;
            case STEP -> new Command.StepFrames(1);
            case STOP -> Command.Simple.STOP;
        };
    }

    private void showStatus(EngineStatus status) {
        boolean stopped = status.state() == PlayState.STOPPED;
        boolean playing = status.state() == PlayState.PLAYING;
        boolean dirty = status.dirty();
        transport.forEach((glyph, button) -> button.setEnabled(
                switch (glyph) {
                    case PLAY, STEP -> !playing;
                    case PAUSE -> playing || status.rerunTarget().isPresent();
                    case STOP -> !stopped;
                }));
        String scene = status.scene();
        scenes.setOpenScene(scene);
        viewport.setOpenScene(scene);
        inspector.setInPlay(!stopped);
        state.setText(status.state() + (stopped ? "" : ", frame " + status.frame()) + (dirty ? ", unsaved" : ""));
        frame.setTitle((dirty ? "* " : "") + Theme.oneLine(scene) + " - "
                + Theme.oneLine(String.valueOf(
                        session.world().context().project().root().getFileName())) + " - Molt");
    }

    private void report(Reply reply) {
        viewport.refresh();
        if (!reply.ok()) {
            log.append(new Log.Entry(Log.Level.WARNING, reply.text()));
        }
    }

    private void newScript() {
        Dialogs.askText(frame, "New script", "Class name", "")
                .ifPresent(name -> asyncCommands.later(() -> {
                    Log engineLog = session.world().log();
                    try {
                        engineLog.info("Wrote "
                                + String.join(
                                        ", ",
                                        scriptCreator.create(
                                                session.world().context().project(), name))
                                + ". Open it in your code editor.");
                        asyncCommands.now(Command.Simple.RELOAD);
                    } catch (MoltException refusal) {
                        engineLog.warn(refusal.getMessage());
                    }
                }));
    }

    private void close() {
        saving.beforeLeaving("Close", asyncCommands::quit);
    }

    private static JSplitPane split(int orientation, JComponent first, JComponent second, double share) {
        JSplitPane pane = new JSplitPane(orientation, true, first, second);
        pane.setResizeWeight(share);
        // Remove the split pane's own key bindings. Its F6 and F8 would override the shortcuts for pause and stop.
        SwingUtilities.replaceUIInputMap(pane, JComponent.WHEN_ANCESTOR_OF_FOCUSED_COMPONENT, null);
        return pane;
    }

    private static JComponent sized(JComponent part, int width, int height) {
        part.setPreferredSize(new Dimension(width, height));
        part.setMinimumSize(new Dimension(width / 2, height / 3));
        return part;
    }
}
