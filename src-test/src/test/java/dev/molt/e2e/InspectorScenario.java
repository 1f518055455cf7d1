package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.control.protocol.ControlAddress;
import dev.molt.internal.control.protocol.ControlClient;
import dev.molt.internal.tools.cli.Main;
import java.awt.AWTException;
import java.awt.Component;
import java.awt.Font;
import java.awt.Point;
import java.awt.event.KeyEvent;
import java.nio.file.Path;
import java.util.List;
import javax.swing.JList;
import javax.swing.JTree;

/** The steps of {@link InspectorIT}. They run in a JVM that has the display, beside the editor itself. */
final class InspectorScenario {
    static final String DONE = "scenario done";

    private final MouseAndKeyboard hands = new MouseAndKeyboard();
    private final Path project;

    private InspectorScenario(Path project) throws AWTException {
        this.project = project;
        hands.robot.setAutoDelay(3);
    }

    public static void main(String[] arguments) {
        try {
            InspectorScenario scenario = new InspectorScenario(Path.of(arguments[0]));
            new Thread(() -> Main.main(new String[] {"edit", arguments[0]})).start();
            scenario.select(0);
            scenario.rows();
            scenario.references();
            scenario.pages();
            scenario.select(1);
            scenario.overrides();
            System.out.println(DONE);
            scenario.send("quit");
        } catch (Throwable failure) {
            failure.printStackTrace();
            System.exit(1);
        }
    }

    private void rows() {
        hands.click("#1.Chest.odds add");
        hands.clickAndAwaitFocus(hands.find("#1.Chest.odds[2]"));
        hands.press(KeyEvent.VK_CONTROL, KeyEvent.VK_A);
        type("4");
        hands.click("#1.Chest.odds[2] up");
        awaitValue("#1.Chest.odds", "[7,4,9]");
        hands.click("#1.Chest.odds[0] remove");
        awaitValue("#1.Chest.odds", "[4,9]");
        awaitGone("#1.Chest.odds[2]");

        hands.click("#1.Chest.loot create");
        hands.click("#1.Chest.loot add");
        hands.enter("#1.Chest.loot[0].count", "3");
        awaitValue("#1.Chest.loot", "[{\"kind\":\"GEM\",\"count\":3}]");

        hands.click("#1.Chest.prices add");
        awaitFocus("Key");
        type("ale\n");
        hands.enter("#1.Chest.prices[ale]", "2");
        awaitValue("#1.Chest.prices", "{\"ale\":2.0}");
        hands.click("#1.Chest.loot[0] label");
        awaitGone("#1.Chest.loot[0].count");
        hands.click("#1.Chest.loot clear");
        awaitValue("#1.Chest.loot", "null");
        hands.find("#1.Chest.loot create");
    }

    private void references() {
        hands.click("#1.Chest.prize");
        awaitFocus("actor filter");
        type("n25");
        hands.press(KeyEvent.VK_DOWN);
        type("\n");
        awaitValue("#1.Chest.prize", "{\"actor\":253,\"script\":\"Coin\"}");
        hands.click("#1.Chest.prize");
        awaitFocus("actor filter");
        type("none");
        JList<?> choices = (JList<?>) hands.find("actor choices");
        Point corner = MouseAndKeyboard.onSwing(choices::getLocationOnScreen);
        hands.drag(new Point(corner.x + 10, corner.y + 10), 0);
        awaitValue("#1.Chest.prize", "null");
    }

    private void pages() {
        hands.click("#1.Chest.tiles label");
        hands.find("#1.Chest.tiles[99]");
        hands.click("#1.Chest.tiles add");
        hands.find("#1.Chest.tiles[250]");
        hands.enter("#1.Chest.tiles[200]", "5");
        awaitValue("#1.Chest.tiles[200]", "5");
        hands.click("#1.Chest.tiles[200] up");
        awaitValue("#1.Chest.tiles[199]", "5");
        hands.find("#1.Chest.tiles[199]");
    }

    private void overrides() {
        send("detach #2 Spin");
        hands.find("#2.Spin revert");
        hands.find("#2.Glow revert");
        hands.find("#2.position revert");
        hands.click("#2.Coin.worth revert");
        awaitValue("#2.Coin.worth", "1");
        awaitGone("#2.Coin.worth revert");
        hands.enter("#2.Coin.worth", "4");
        hands.find("#2.Coin.worth apply");
        assertThat(MouseAndKeyboard.<Font>onSwing(hands.find("#2.Coin.worth label")::getFont)
                        .isBold())
                .isTrue();
        awaitFocus("#2.Coin.worth");
        hands.click("#2.Coin.worth apply");
        awaitGone("#2.Coin.worth apply");
        hands.click("Revert all");
        awaitGone("#2.Glow revert");
        awaitValue("#2.Spin.enabled", "true");
        send("step 3");
        hands.click("open prefab");
        hands.find("Stop and open");
        hands.answer("Cancel");
        assertThat(send("status")).contains("frame 3");
        send("stop");
        hands.click("open prefab");
        // The toolbar has a Save too, so wait for the question first.
        hands.find("Don't save");
        hands.answer("Save");
        // The window saves and then loads, and a path in the prefab is an error until it has.
        MouseAndKeyboard.patiently().until(() -> !send("ls").contains("gold"));
        awaitValue("coin.Coin.worth", "4");
    }

    private void select(int row) {
        JTree tree = (JTree) hands.find("actors");
        MouseAndKeyboard.patiently()
                .until(() -> MouseAndKeyboard.onSwing(() -> {
                    tree.setSelectionRow(row);
                    return tree.isRowSelected(row);
                }));
    }

    private void type(String text) {
        text.chars().map(KeyEvent::getExtendedKeyCodeForChar).forEach(hands::press);
    }

    private void awaitFocus(String name) {
        Component field = hands.find(name);
        MouseAndKeyboard.patiently().alias(name).until(() -> MouseAndKeyboard.onSwing(field::isFocusOwner));
    }

    private void awaitGone(String name) {
        MouseAndKeyboard.patiently()
                .alias(name)
                .until(() -> MouseAndKeyboard.onSwing(
                        () -> MouseAndKeyboard.showing().noneMatch(part -> name.equals(part.getName()))));
    }

    private String send(String line) {
        return ControlClient.send(ControlAddress.of(project), List.of(line), false)
                .text();
    }

    private void awaitValue(String field, String expected) {
        MouseAndKeyboard.patiently()
                .untilAsserted(() -> assertThat(send("get " + field)).as(field).isEqualTo(expected));
    }
}
