package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.control.protocol.ControlAddress;
import dev.molt.internal.control.protocol.ControlClient;
import dev.molt.internal.core.display.WorldView;
import dev.molt.internal.tools.cli.Main;
import java.awt.Color;
import java.awt.Component;
import java.awt.Frame;
import java.awt.Point;
import java.awt.event.KeyEvent;
import java.awt.event.WindowEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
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
        hands.awaitColour(new Point(middle.x + 120, middle.y), Color.RED);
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
        Component view = MouseAndKeyboard.patiently()
                .until(
                        () -> MouseAndKeyboard.onSwing(() -> MouseAndKeyboard.showing()
                                .filter(WorldView.class::isInstance)
                                .findFirst()),
                        Optional::isPresent)
                .orElseThrow();
        Point middle = hands.centreOf(view);
        hands.awaitColour(middle, Color.RED);
        hands.clickAndAwaitFocus(view);
        awaitValue("Block.mouseX", "200.0");

        hands.robot.keyPress(KeyEvent.VK_RIGHT);
        awaitValue("Block.held", "true");
        Frame other = MouseAndKeyboard.onSwing(() -> {
            Frame frame = new Frame();
            frame.add(new javax.swing.JTextField());
            frame.setBounds(0, 0, 100, 100);
            frame.setVisible(true);
            return frame;
        });
        hands.clickAndAwaitFocus(other.getComponent(0));
        awaitValue("Block.held", "false");
        hands.robot.keyRelease(KeyEvent.VK_RIGHT);
        other.dispose();

        Point corner = new Point(middle.x - 198, middle.y - 148);
        editScript("Color.RED", "Color.BLEU");
        hands.awaitColour(corner, new Color(0xB3261E));
        assertThat(MouseAndKeyboard.onSwing(() -> view.getAccessibleContext().getAccessibleDescription()))
                .contains("Block.java:8");
        editScript("Color.BLEU", "Color.BLUE");
        hands.awaitColour(middle, Color.BLUE);
        hands.awaitColour(corner, Color.BLACK);
        System.out.println(DONE);
        closeWindow();
    }

    private void rerun(String command) throws IOException {
        start(command);
        hands.find(command.equals("run") ? "game" : "viewport");
        send("step 20000");
        editScript("tone = 1", "tone = 2");
        awaitButton("set-up was edited");
        hands.click("rerun");
        awaitValue("Block.tone", "2");
        MouseAndKeyboard.patiently()
                .until(() -> MouseAndKeyboard.onSwing(
                        () -> MouseAndKeyboard.showing().noneMatch(part -> "rerun".equals(part.getName()))));

        editScript("class Skin { Skin(String name) {", "class Skin { String label; Skin(String name) { label = name;");
        editScript(
                "/*slow*/", "if (world().catchingUp()) java.util.concurrent.locks.LockSupport.parkNanos(20_000_000);");
        MouseAndKeyboard.patiently().until(() -> send("reload").contains("waits"));
        awaitButton("a save waits");
        hands.click("rerun");
        awaitButton("Stop rerun");
        hands.click("rerun");
        awaitButton("a save waits");
        awaitValue("Block.tone", "2");
        System.out.println(DONE);
        closeWindow();
    }

    private void awaitButton(String part) {
        JButton button = (JButton) hands.find("rerun");
        MouseAndKeyboard.patiently()
                .untilAsserted(() -> assertThat(MouseAndKeyboard.<String>onSwing(button::getText))
                        .contains(part));
    }

    private void jar() throws IOException {
        Process jar = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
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
