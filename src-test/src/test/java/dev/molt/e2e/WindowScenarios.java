package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.control.protocol.ControlAddress;
import dev.molt.internal.control.protocol.ControlClient;
import dev.molt.internal.tools.cli.Main;
import java.awt.Color;
import java.awt.Component;
import java.awt.Font;
import java.awt.Frame;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.KeyEvent;
import java.awt.event.WindowEvent;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JTable;
import javax.swing.JTree;
import javax.swing.SwingUtilities;
import javax.swing.plaf.basic.BasicHTML;
import javax.swing.text.JTextComponent;

/** The steps of {@link WindowIT}. They run in a JVM that has the display, beside the program itself. */
final class WindowScenarios {
    static final String DONE = "scenario done";

    private final MouseAndKeyboard hands = new MouseAndKeyboard();
    private final Path project;

    private WindowScenarios(Path project) throws java.awt.AWTException {
        this.project = project;
    }

    public static void main(String[] arguments) {
        try {
            WindowScenarios scenarios = new WindowScenarios(Path.of(arguments[1]));
            switch (arguments[0]) {
                case "editor" -> scenarios.editor();
                case "game" -> scenarios.game();
                case "rerun in run" -> scenarios.rerun("run");
                case "rerun in edit" -> scenarios.rerun("edit");
                case "timeline" -> new TimeScenarios(scenarios.hands, scenarios.project).timeline();
                case "rewind" -> new TimeScenarios(scenarios.hands, scenarios.project).rewind();
                case "level" -> new LevelScenario(scenarios.hands, scenarios.project).run();
                default -> scenarios.jar();
            }
        } catch (Throwable failure) {
            failure.printStackTrace();
            System.exit(1);
        }
    }

    private void editor() throws IOException {
        start("edit");
        Component viewport = hands.find("viewport");
        Point middle = hands.centreOf(viewport);
        hands.awaitColour(middle, Color.RED);

        hands.drag(middle, 80);
        hands.awaitColour(new Point(middle.x + 100, middle.y), Color.RED);
        hands.clickAndAwaitFocus(viewport);
        hands.press(KeyEvent.VK_CONTROL, KeyEvent.VK_Z);
        awaitValue("position", "[200.0,150.0]");
        assertThat(send("undo")).contains("nothing to undo");

        hands.awaitColour(middle, Color.RED);
        hands.drag(middle, 0);
        hands.enter("#1.Block.size", "90");
        awaitValue("Block.size", "90.0");
        hands.click("Grow");
        awaitValue("Block.size", "100.0");
        hands.click("undo");
        hands.click("undo");
        awaitValue("Block.size", "60.0");
        hands.drag(hands.centreOf(hands.find("#1.Block.size slider")), 30);
        MouseAndKeyboard.patiently().until(() -> !send("get #1.Block.size").equals("60.0"));
        hands.click("undo");
        awaitValue("Block.size", "60.0");
        hands.enter("#1.Block.lucky[1]", "4");
        awaitValue("Block.lucky", "[7,4]");
        assertNoHtml();

        hands.click("Hang");
        hands.click("fit the view");
        awaitText("log", "Block.java:9");

        hands.click("play");
        hands.find("pause");
        hands.clickAndAwaitFocus(viewport);
        hands.press(KeyEvent.VK_SPACE);
        awaitValue("Block.hits", "1");
        JTable fields = (JTable) hands.find("Block private fields");
        assertThat(MouseAndKeyboard.<String>onSwing(() -> fields.getValueAt(1, 0) + " " + fields.getValueAt(1, 1)))
                .isEqualTo("held false");
        editScript("Color.RED", "Color.BLUE");
        hands.awaitColour(middle, Color.BLUE);
        hands.click("#1.Block.hits keep");
        hands.click("stop");
        hands.find("play");

        hands.click("add an actor");
        hands.answer("OK");
        MouseAndKeyboard.patiently().until(() -> send("ls").contains("#2 actor"));
        System.out.println(DONE);
        closeWindow();
        hands.answer("Cancel");
        closeWindow();
        hands.find("Cancel");
        SwingUtilities.invokeLater(((AbstractButton) hands.find("Save"))::doClick);
    }

    private void game() throws IOException {
        start("run");
        XWindow window = new XWindow(hands);
        Rectangle area = window.awaitSize(400, 300);
        Point middle = XWindow.centreOf(area);
        hands.awaitColour(middle, Color.RED);
        window.focus();
        hands.drag(middle, 0);
        awaitValue("Block.mouseX", "200.0");

        hands.robot.keyPress(KeyEvent.VK_RIGHT);
        awaitValue("Block.held", "true");
        window.minimize();
        awaitValue("Block.held", "false");
        hands.robot.keyRelease(KeyEvent.VK_RIGHT);
        String hiddenAt = send("get #1.Block.frames");
        MouseAndKeyboard.patiently().until(() -> !send("get #1.Block.frames").equals(hiddenAt));
        window.focus();

        Point corner = new Point(area.x + 2, area.y + 2);
        editScript("Color.RED", "Color.BLEU");
        hands.awaitColour(corner, new Color(0xB3261E));
        editScript("Color.BLEU", "Color.BLUE");
        hands.awaitColour(middle, Color.BLUE);
        hands.awaitColour(corner, Color.BLACK);

        fullscreen(window);
        System.out.println(DONE);
        window.close();
    }

    /** The screen has 1280 by 800 pixels, and the block is 60 wide, in the middle of a view of 400 by 300. */
    private void fullscreen(XWindow window) throws IOException {
        hands.press(KeyEvent.VK_ALT, KeyEvent.VK_ENTER);
        window.awaitSize(1280, 800);
        window.focus();
        awaitValue("Block.window", "\"400x300 true\"");
        awaitBlockEdge(640 + 80);

        editScript("/*window*/", "world().window().setScaling(dev.molt.window.Window.Scaling.INTEGER); /*window*/");
        awaitBlockEdge(640 + 60);
        hands.drag(new Point(340, 400), 0);
        awaitValue("Block.mouseX", "50.0");

        editScript("INTEGER);", "EXPAND); world().window().setTitle(\"Wide\");");
        awaitValue("Block.window", "\"480x300 true\"");
        awaitBlockEdge(613);
        window.awaitTitle("Wide");
        hands.press(KeyEvent.VK_F11);
        window.awaitSize(400, 300);
        awaitValue("Block.window", "\"400x300 false\"");
    }

    private void awaitBlockEdge(int x) {
        hands.awaitColour(new Point(x - 2, 400), Color.BLUE);
        hands.awaitColour(new Point(x + 2, 400), Color.BLACK);
    }

    private void rerun(String command) throws IOException {
        start(command);
        XWindow window = new XWindow(hands);
        Rectangle view = command.equals("run") ? window.awaitSize(400, 300) : hands.boundsOf(hands.find("viewport"));
        send("step 20000");
        editScript("tone = 1", "tone = 2");
        int setUpEdited = buttonWidthFor("Rerun: set-up was edited");
        int saveWaits = buttonWidthFor("Rerun: a save waits");
        hands.drag(awaitButton(view, width -> width == setUpEdited), 0);
        awaitValue("Block.tone", "2");
        awaitButton(view, width -> width == 0);

        editScript("class Skin { Skin(String name) {", "class Skin { String label; Skin(String name) { label = name;");
        editScript(
                "/*slow*/", "if (world().catchingUp()) java.util.concurrent.locks.LockSupport.parkNanos(20_000_000);");
        MouseAndKeyboard.patiently().until(() -> send("reload").contains("waits"));
        hands.drag(awaitButton(view, width -> width == saveWaits), 0);
        // "Stop rerun: frame 1 of 20000" is the longest text.
        hands.drag(awaitButton(view, width -> width > setUpEdited), 0);
        awaitButton(view, width -> width == saveWaits);
        awaitValue("Block.tone", "2");
        System.out.println(DONE);
        if (command.equals("run")) {
            window.close();
        } else {
            closeWindow();
        }
    }

    private static int buttonWidthFor(String text) {
        return new JLabel()
                        .getFontMetrics(new Font(Font.SANS_SERIF, Font.PLAIN, 13))
                        .stringWidth(text)
                + 16;
    }

    /** Knows the button in the bottom right corner by the length of its white border, and returns a point inside it. */
    private Point awaitButton(Rectangle view, IntPredicate width) {
        Rectangle border = new Rectangle(view.x, view.y + view.height - 9, view.width - 8, 1);
        MouseAndKeyboard.patiently().alias("the rerun button").until(() -> {
            BufferedImage row = hands.robot.createScreenCapture(border);
            int white = 0;
            while (white < border.width && row.getRGB(border.width - 1 - white, 0) == Color.WHITE.getRGB()) {
                white++;
            }
            return width.test(white);
        });
        return new Point(border.x + border.width - 10, border.y - 10);
    }

    private void jar() throws IOException {
        Process jar = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Dmolt.windowOnFirstThread=true",
                        "-jar",
                        project.resolve("build/game.jar").toString())
                .inheritIO()
                .start();
        try {
            Point middle = new Point(640, 400);
            hands.awaitColour(middle, Color.RED);
            MouseAndKeyboard.patiently().until(() -> {
                hands.drag(middle, 0);
                hands.press(KeyEvent.VK_SPACE);
                return !jar.isAlive();
            });
            assertThat(jar.exitValue()).isZero();
            System.out.println(DONE);
        } finally {
            jar.destroyForcibly();
        }
    }

    private void start(String command) {
        new Thread(() -> Main.main(new String[] {command, project.toString()})).start();
    }

    private String send(String line) {
        return ControlClient.send(ControlAddress.of(project), List.of(line), false)
                .text();
    }

    private void awaitValue(String field, String expected) {
        MouseAndKeyboard.patiently()
                .untilAsserted(
                        () -> assertThat(send("get #1." + field)).as(field).isEqualTo(expected));
    }

    private void awaitText(String name, String part) {
        JTextComponent area = (JTextComponent) hands.find(name);
        MouseAndKeyboard.patiently()
                .untilAsserted(() -> assertThat(MouseAndKeyboard.<String>onSwing(area::getText))
                        .contains(part));
    }

    private void editScript(String from, String to) throws IOException {
        Path script = project.resolve("scripts/Block.java");
        Files.writeString(script, Files.readString(script).replace(from, to));
    }

    private void assertNoHtml() {
        JTree tree = (JTree) hands.find("actors");
        assertThat(MouseAndKeyboard.onSwing(() -> {
                    JLabel row = (JLabel) tree.getCellRenderer()
                            .getTreeCellRendererComponent(
                                    tree, tree.getPathForRow(0).getLastPathComponent(), false, false, true, 0, false);
                    return row.getText().startsWith("<html>")
                            && Stream.concat(Stream.of(row), MouseAndKeyboard.showing())
                                    .noneMatch(each -> each instanceof JComponent part
                                            && part.getClientProperty(BasicHTML.propertyKey) != null);
                }))
                .isTrue();
    }

    /** As the window manager's close button would. */
    static void closeWindow() {
        Frame frame = Frame.getFrames()[0];
        frame.getToolkit().getSystemEventQueue().postEvent(new WindowEvent(frame, WindowEvent.WINDOW_CLOSING));
    }
}
