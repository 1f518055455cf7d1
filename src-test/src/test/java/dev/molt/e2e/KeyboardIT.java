package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real key and mouse events from xdotool, which must give the same input in the software window and in SDL's. */
class KeyboardIT extends EndToEnd {
    /** X11's names for some keys of each kind, and Molt's. */
    private static final Map<String, String> KEYS = new TreeMap<>(Stream.of(
                    "q:q 7:7 F12:f12 minus:minus equal:equals bracketleft:left-bracket backslash:backslash",
                    "semicolon:semicolon apostrophe:apostrophe grave:grave slash:slash Tab:tab Insert:insert",
                    "Home:home Prior:page-up Pause:pause Menu:menu Control_R:right-ctrl",
                    "Shift_L:left-shift Super_L:left-meta KP_Insert:numpad-0 KP_Left:numpad-4 KP_Begin:numpad-5",
                    "KP_Delete:numpad-period KP_Add:numpad-plus KP_Enter:numpad-enter")
            .flatMap(line -> Stream.of(line.split(" ")))
            .map(pair -> pair.split(":"))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));

    private static final String LISTENER = """
            java.util.Set<String> unseen = new java.util.TreeSet<>(java.util.List.of("%s".split(" ")));
            String text = "", mouse = ""; float wheel; boolean back;
            public void update(float dt) {
                unseen.removeIf(input()::pressed);
                text += input().typed(); wheel += input().wheel(); back |= input().pressed("mouse-back");
                mouse = (int) input().mouse().x() + " " + (int) input().mouse().y();
            }""";

    private String display;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void keysTextAndTheWheelArriveAndCtrlKeepsTheTimeKeys(boolean software) throws Exception {
        try (Desktop desktop = new Desktop()) {
            display = desktop.start(scratch);
            terminal.environment().put("DISPLAY", display);
            game.save("A", component("A", LISTENER.formatted(String.join(" ", KEYS.values()))))
                    .scene("main", "a", "A")
                    .write("molt.json", """
                            {"window": {"width": 400, "height": 300, "software": %s}}""".formatted(software));
            Running engine = terminal.start("run", game.root, "--json");
            engine.eventually(() -> {
                xdotool("getactivewindow mousemove --window %1 30 40 click 8");
                assertThat(engine.text("a.A.back")).isEqualTo("true");
            });
            engine.awaitValue("a.A.mouse", "30 40");

            xdotool("click --repeat 3 --delay 1 4 click 5 key Z o space 1 exclam ctrl+c Return");
            engine.awaitValue("a.A.text", "Zo 1!");
            engine.awaitValue("a.A.wheel", "2.0");
            xdotool("key " + String.join(" ", KEYS.keySet()));
            engine.eventually(() -> assertThat(engine.ask("get a.A.unseen")).isEmpty());
            assertThat(engine.status("state").asText()).isEqualTo("playing");

            xdotool("key ctrl+Prior");
            engine.eventually(() -> assertThat(engine.status("state").asText()).isEqualTo("paused"));
        }
    }

    private void xdotool(String arguments) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(("xdotool " + arguments).split(" "));
        command.environment().put("DISPLAY", display);
        assertThat(command.start().waitFor()).isZero();
    }
}
