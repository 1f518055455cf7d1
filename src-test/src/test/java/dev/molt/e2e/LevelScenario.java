package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.control.protocol.ControlAddress;
import dev.molt.internal.control.protocol.ControlClient;
import dev.molt.internal.core.display.WorldView;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.render.ViewTransform;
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
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.swing.JList;
import javax.swing.JTextField;
import javax.swing.JTree;
import javax.swing.SwingUtilities;

/** The steps of {@link WindowIT} that lay out a level. They send commands only to read what the window has done. */
final class LevelScenario {
    private static final int CTRL = KeyEvent.VK_CONTROL;

    private final MouseAndKeyboard hands;
    private final Path project;
    private WorldView viewport;
    private JTree tree;
    private Point viewportCorner;

    LevelScenario(MouseAndKeyboard hands, Path project) {
        this.hands = hands;
        this.project = project;
    }

    void run() throws IOException {
        new Thread(() -> Main.main(new String[] {"edit", project.toString()})).start();
        viewport = (WorldView) hands.find("viewport");
        tree = (JTree) hands.find("actors");
        Point middle = hands.centreOf(viewport);
        viewportCorner = new Point(middle.x - viewport.getWidth() / 2, middle.y - viewport.getHeight() / 2);
        hands.awaitColour(at(104, 104), Color.RED);
        hands.clickAndAwaitFocus(viewport);
        hands.enter("grid size", "20");
        hands.click("Grid");
        moveTurnAndScale();
        useTheTree();
        makeAPrefabAndAScene();
        layOutCoins();
        tuneOneCoin();
        placeTwoEnemiesAndTuneOne();
        hands.press(CTRL, KeyEvent.VK_S);
        MouseAndKeyboard.patiently().until(() -> !send("status").contains("unsaved"));
        openAnotherScene();
        useAssets();
        System.out.println(WindowScenarios.DONE);
        WindowScenarios.closeWindow();
    }

    private void moveTurnAndScale() {
        hands.drag(at(60, 60), at(340, 240));
        awaitSelected("coin", "face", "start");
        hands.drag(at(300, 200), at(323, 217));
        awaitValue("start.position", "[320.0,220.0]");
        awaitValue("coin.position", "[120.0,120.0]");
        assertThat(send("get face.position")).isEqualTo("[0.0,0.0]");
        hands.awaitColour(at(124, 124), Color.RED);
        hands.press(CTRL, KeyEvent.VK_Z);
        awaitValue("start.position", "[300.0,200.0]");
        assertThat(send("status")).doesNotContain("unsaved");

        hands.awaitColour(at(104, 104), Color.RED);
        hands.press(KeyEvent.VK_ESCAPE);
        Point start = at(300, 200);
        hands.drag(start, 0);
        awaitSelected("start");
        hands.press(KeyEvent.VK_R);
        hands.drag(new Point(start.x + 60, start.y), new Point(start.x + 120, start.y));
        awaitValue("start.scale", "[2.0,1.0]");
        hands.press(KeyEvent.VK_E);
        hands.drag(new Point(start.x + 60, start.y), new Point(start.x + 3, start.y + 60));
        awaitValue("start.rotation", "1.5707964");
        hands.press(KeyEvent.VK_W);
    }

    private void useTheTree() {
        hands.dragAndDrop(row("coin"), row("start"));
        awaitValue("coin.position", "[-50.0,200.0]");
        awaitRows("start", "coin");
        hands.clickAndAwaitFocus(viewport);
        hands.drag(row("coin"), 0);
        awaitFocus(tree);
        hands.press(CTRL, KeyEvent.VK_Z);
        awaitValue("coin.position", "[100.0,100.0]");
        awaitRows("coin", "start");

        hands.drag(row("start"), 0);
        awaitSelected("start");
        hands.press(KeyEvent.VK_F2);
        replaceText("door");
        awaitRows("coin", "door");

        hands.clickAndAwaitFocus(hands.find("filter"));
        hands.type("blo");
        awaitRows("coin", "face");
        hands.press(KeyEvent.VK_ESCAPE);
        awaitRows("coin", "door");
    }

    private void makeAPrefabAndAScene() {
        hands.drag(row("coin"), 0);
        hands.click("Make prefab");
        hands.answer("OK");
        scene("coin");
        hands.click("New");
        hands.find("OK");
        replaceText("level");
        hands.find("Don't save");
        hands.answer("Save");
        scene("level");
        awaitRows();
    }

    /** Two drops, and then copies of them, make six columns of five. */
    private void layOutCoins() {
        hands.dragAndDrop(scene("coin"), at(43, 38));
        awaitValue("coin.position", "[40.0,40.0]");
        hands.dragAndDrop(scene("coin"), at(238, 44));
        awaitValue("coin2.position", "[240.0,40.0]");
        awaitSelected("coin2");
        hands.awaitColour(at(44, 44), Color.RED);
        awaitFocus(viewport);
        hands.holding(KeyEvent.VK_SHIFT, () -> hands.drag(at(40, 40), 0));
        awaitSelected("coin", "coin2");
        for (int copy = 0; copy < 2; copy++) {
            hands.press(CTRL, KeyEvent.VK_D);
            hands.press(KeyEvent.VK_RIGHT);
        }
        hands.awaitColour(at(284, 44), Color.RED);
        hands.press(CTRL, KeyEvent.VK_A);
        for (int copy = 0; copy < 4; copy++) {
            hands.press(CTRL, KeyEvent.VK_C);
            hands.press(CTRL, KeyEvent.VK_V);
            hands.press(KeyEvent.VK_DOWN);
        }
        hands.awaitColour(at(284, 124), Color.RED);
        hands.press(KeyEvent.VK_DELETE);
        awaitActors(48);
        hands.press(CTRL, KeyEvent.VK_Z);
        awaitActors(60);
    }

    private void tuneOneCoin() {
        Point before = at(0, 0);
        hands.holding(KeyEvent.VK_SPACE, () -> hands.drag(at(40, 40), 100));
        MouseAndKeyboard.patiently().until(() -> at(0, 0).x == before.x + 100);
        hands.awaitColour(at(284, 124), Color.RED);
        hands.drag(at(40, 40), 0);
        awaitSelected("coin");
        hands.drag(at(40, 40), 0);
        awaitSelected("face");
        tune(1, "Block.size", "9");
    }

    private void placeTwoEnemiesAndTuneOne() {
        hands.dragAndDrop(scene("enemy"), at(42, 198));
        awaitValue("enemy.position", "[40.0,200.0]");
        hands.dragAndDrop(scene("enemy"), at(142, 198));
        awaitValue("enemy2.position", "[140.0,200.0]");
        tune(61, "Walker.pace", "3");
    }

    /** Types into the inspector, which must show the actor that {@code ls} lists at that index. */
    private void tune(int index, String property, String digits) {
        int id = Json.parse(ControlClient.send(ControlAddress.of(project), List.of("ls"), true)
                        .text())
                .orElseThrow()
                .at("/result/" + index + "/id")
                .asInt();
        String field = "#" + id + "." + property;
        hands.enter(field, digits);
        awaitValue(field, digits + ".0");
    }

    private void openAnotherScene() throws IOException {
        Files.writeString(project.resolve("scenes/menu.json"), """
                {"actors": [{"name": "title", "position": [-900, 0], "components": [{"script": "Block"}]}]}""");
        Point menu = scene("menu");
        hands.drag(menu, 0);
        awaitFocus(hands.find("scenes"));
        hands.press(KeyEvent.VK_ENTER);
        awaitRows("title");
        // With its one root, this scene counts as a prefab, and is framed although it lies far outside the game's view.
        Point middle = hands.centreOf(viewport);
        hands.awaitColour(new Point(middle.x + 10, middle.y + 10), Color.RED);
    }

    private void useAssets() throws IOException {
        Path assets = Files.createDirectories(project.resolve("assets"));
        for (String name : List.of("a.png", "b.png")) {
            ImageIO.write(
                    new BufferedImage(4, 4, BufferedImage.TYPE_INT_RGB),
                    "png",
                    assets.resolve(name).toFile());
        }
        hands.dragAndDrop(item("assets", "a.png"), at(-880, 0));
        awaitValue("a.position", "[-880.0,0.0]");
        awaitValue("a.Sprite.sheet", "\"a.png\"");
        String field = "#2.\"dev.molt.kit.Sprite\".sheet";
        hands.dragAndDrop(item("assets", "b.png"), hands.centreOf(hands.find(field)));
        awaitValue("a.Sprite.sheet", "\"b.png\"");
        hands.click(field + " picker");
        awaitFocus(hands.find("asset filter"));
        hands.type("a");
        hands.press(KeyEvent.VK_ENTER);
        awaitValue("a.Sprite.sheet", "\"a.png\"");
        hands.press(CTRL, KeyEvent.VK_S);
        MouseAndKeyboard.patiently().until(() -> !send("status").contains("unsaved"));
    }

    /** Waits for the field of a rename or a dialog to get the keyboard. */
    private void replaceText(String text) {
        MouseAndKeyboard.patiently()
                .until(() -> MouseAndKeyboard.onSwing(() -> MouseAndKeyboard.showing()
                        .anyMatch(each -> each instanceof JTextField && each.isFocusOwner())));
        hands.press(CTRL, KeyEvent.VK_A);
        hands.type(text);
        hands.press(KeyEvent.VK_ENTER);
    }

    /** Where that point of the world is on the screen. */
    private Point at(int x, int y) {
        ViewTransform view = MouseAndKeyboard.onSwing(viewport::transform);
        return new Point(
                viewportCorner.x + (int) Math.round(view.x() + x * view.scale()),
                viewportCorner.y + (int) Math.round(view.y() + y * view.scale()));
    }

    private Point row(String name) {
        MouseAndKeyboard.patiently().alias(name).until(() -> rows(row -> true).contains(name));
        int index = rows(row -> true).indexOf(name);
        return onScreen(tree, () -> tree.getRowBounds(index));
    }

    private Point scene(String name) {
        return item("scenes", name);
    }

    private Point item(String listName, String name) {
        JList<?> list = (JList<?>) hands.find(listName);
        int index = MouseAndKeyboard.patiently()
                .alias(name)
                .until(
                        () -> MouseAndKeyboard.onSwing(() -> IntStream.range(
                                        0, list.getModel().getSize())
                                .filter(i -> list.getModel().getElementAt(i).equals(name))
                                .findFirst()
                                .orElse(-1)),
                        found -> found >= 0);
        return onScreen(list, () -> list.getCellBounds(index, index));
    }

    private Point onScreen(Component part, Supplier<Rectangle> area) {
        Rectangle box = MouseAndKeyboard.onSwing(() -> SwingUtilities.convertRectangle(part, area.get(), viewport));
        return new Point(viewportCorner.x + (int) box.getCenterX(), viewportCorner.y + (int) box.getCenterY());
    }

    private List<String> rows(IntPredicate which) {
        return MouseAndKeyboard.onSwing(() -> IntStream.range(0, tree.getRowCount())
                .filter(which)
                .mapToObj(row -> tree.getPathForRow(row).getLastPathComponent().toString())
                .toList());
    }

    /** Whether a coin's face is folded away is left open, unless it is named. */
    private void awaitRows(String... names) {
        List<String> expected = List.of(names);
        MouseAndKeyboard.patiently()
                .untilAsserted(() -> assertThat(rows(row -> true))
                        .filteredOn(name -> expected.contains(name) || !name.equals("face"))
                        .isEqualTo(expected));
    }

    private void awaitSelected(String... names) {
        MouseAndKeyboard.patiently()
                .untilAsserted(() -> assertThat(rows(tree::isRowSelected)).containsExactly(names));
    }

    private void awaitFocus(Component part) {
        MouseAndKeyboard.patiently().until(() -> MouseAndKeyboard.onSwing(part::isFocusOwner));
    }

    private void awaitActors(int count) {
        MouseAndKeyboard.patiently()
                .untilAsserted(() -> assertThat(send("status")).contains(count + " actors"));
    }

    private void awaitValue(String field, String expected) {
        MouseAndKeyboard.patiently()
                .untilAsserted(() -> assertThat(send("get " + field)).as(field).isEqualTo(expected));
    }

    private String send(String line) {
        return ControlClient.send(ControlAddress.of(project), List.of(line), false)
                .text();
    }
}
