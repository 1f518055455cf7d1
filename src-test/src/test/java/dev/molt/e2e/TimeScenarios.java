package dev.molt.e2e;

import static dev.molt.e2e.MouseAndKeyboard.onSwing;
import static dev.molt.e2e.MouseAndKeyboard.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.molt.internal.control.protocol.ControlAddress;
import dev.molt.internal.control.protocol.ControlClient;
import dev.molt.internal.tools.cli.Main;
import java.awt.Color;
import java.awt.Component;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.swing.AbstractButton;
import javax.swing.JLabel;

/** The steps of {@link WindowIT} that move through the history. The block runs to the right, a unit a frame. */
record TimeScenarios(MouseAndKeyboard hands, Path project) {
    private static final Color TRAIL = new Color(0xE5B454);
    private static final Color HINT = new Color(0x23406B);
    private static final Color RELOAD_MARK = new Color(0x5FB865);

    void timeline() throws IOException {
        start("edit");
        Component track = hands.find("timeline");
        Component viewport = hands.find("viewport");
        send("step 50");
        Path script = project.resolve("scripts/Block.java");
        Files.writeString(script, Files.readString(script).replace("Color.RED", "Color.BLUE"));
        send("reload");
        send("step 150");
        awaitShown(hands.boundsOf(track), RELOAD_MARK, true);
        patiently().until(() -> onSwing(((JLabel) hands.find("state"))::getText).contains("frame 200"));

        Point middle = hands.centreOf(track);
        hands.drag(middle, 0);
        awaitFrame(100);
        hands.awaitColour(hands.centreOf(viewport), Color.BLUE);

        // Picking an actor, a shortcut and a step all reach the game's input too.
        hands.clickAndAwaitFocus(viewport);
        hands.press(KeyEvent.VK_CONTROL, KeyEvent.VK_0);
        hands.press(KeyEvent.VK_F7);
        awaitFrame(101);
        assertThat(timeline("last")).isEqualTo(200);

        hands.click("Trail");
        awaitShown(hands.boundsOf(viewport), TRAIL, true);
        hands.click("Trail");
        awaitShown(hands.boundsOf(viewport), TRAIL, false);

        AbstractButton loop = (AbstractButton) hands.find("Loop");
        Point upperLane = new Point(middle.x, middle.y - track.getHeight() / 3);
        hands.drag(upperLane, 100);
        patiently().until(() -> onSwing(loop::isSelected));
        assertThat(timeline("frame")).isBetween(100L, 140L);
        hands.drag(upperLane, 0);
        awaitFrame(200);

        hands.drag(middle, 100);
        patiently().until(() -> Math.abs(timeline("frame") - (100 + 100.0 * 200 / track.getWidth())) < 2);
        hands.click("Playback");
        awaitFrame(200);
        assertThat(timeline("last")).isEqualTo(200);
        System.out.println(WindowScenarios.DONE);
        WindowScenarios.closeWindow();
    }

    void rewind() throws IOException {
        start("run", "--stopped");
        XWindow window = new XWindow(hands);
        Rectangle view = window.awaitSize(400, 300);
        window.focus();
        send("step 600");
        byte[] plain = screenshot();
        send("trail #1 450 550");
        awaitShown(view, TRAIL, true);
        assertThat(screenshot()).isEqualTo(plain);
        awaitShown(view, HINT, false);

        hands.robot.keyPress(KeyEvent.VK_PAGE_UP);
        patiently().until(() -> timeline("frame") < 580);
        hands.robot.keyRelease(KeyEvent.VK_PAGE_UP);
        awaitShown(view, HINT, true);

        hands.press(KeyEvent.VK_HOME);
        awaitState("playing");
        hands.press(KeyEvent.VK_ALT);
        hands.press(KeyEvent.VK_SHIFT);
        hands.drag(XWindow.centreOf(view), 0);
        hands.press(KeyEvent.VK_HOME);
        awaitState("paused");
        assertThat(timeline("frame")).isEqualTo(timeline("last")).isEqualTo(600);

        send("seek 10");
        hands.press(KeyEvent.VK_SPACE);
        awaitState("playing");
        patiently().until(() -> send("get #1.Block.hits").asInt() == 1);
        awaitShown(view, HINT, false);
        send("pause");
        assertThat(send("when #1.Block.hits").path("frame").asLong()).isEqualTo(11);
        assertThat(timeline("last")).isEqualTo(timeline("frame"));
        System.out.println(WindowScenarios.DONE);
        window.close();
    }

    private void start(String... words) {
        String[] arguments = Arrays.copyOf(words, words.length + 1);
        arguments[words.length] = project.toString();
        new Thread(() -> Main.main(arguments)).start();
    }

    private JsonNode send(String line) throws IOException {
        JsonNode reply = new ObjectMapper()
                .readTree(ControlClient.send(ControlAddress.of(project), List.of(line), true)
                        .text());
        assertThat(reply.path("ok").asBoolean()).as("%s: %s", line, reply).isTrue();
        return reply.path("result");
    }

    private long timeline(String part) throws IOException {
        return send("timeline").path(part).asLong();
    }

    private byte[] screenshot() throws IOException {
        Path file = project.resolve("shot.png");
        send("screenshot " + file);
        return Files.readAllBytes(file);
    }

    private void awaitFrame(long frame) {
        patiently().untilAsserted(() -> assertThat(timeline("frame")).isEqualTo(frame));
    }

    private void awaitState(String state) {
        patiently()
                .untilAsserted(
                        () -> assertThat(send("status").path("state").asText()).isEqualTo(state));
    }

    private void awaitShown(Rectangle area, Color colour, boolean shown) {
        patiently().alias(colour + " shown: " + shown).until(() -> {
            BufferedImage picture = hands.robot.createScreenCapture(area);
            int[] pixels = picture.getRGB(0, 0, area.width, area.height, null, 0, area.width);
            return Arrays.stream(pixels).anyMatch(pixel -> pixel == colour.getRGB()) == shown;
        });
    }
}
