package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The inspector under real key and mouse events, on an X server of the test's own. {@link InspectorScenario} has the steps. */
class InspectorIT extends EndToEnd {
    private static final String FIRST_ACTORS = """
            {format: 2, actors: [{name: 'chest', components: [{script: 'Chest'}]},
              {name: 'gold', prefab: 'coin', position: [40, 0], components: [{script: 'Coin', properties: {worth: 5}}, {script: 'Glow'}]},
            """;

    private final Desktop desktop = new Desktop();

    @BeforeEach
    void startDisplay() throws IOException {
        terminal.environment().put("DISPLAY", desktop.start(scratch));
    }

    @AfterEach
    void endDisplay() {
        desktop.close();
    }

    @Test
    void listsReferencesAndOverridesAreEditedWithoutTypingJson() throws IOException {
        game.save("Chest", component("Chest", """
                        enum Kind { GEM, KEY } record Loot(Kind kind, int count) {}
                        public int[] odds = {7, 9}; public java.util.List<Loot> loot; public Coin prize;
                        public java.util.Map<String, Float> prices = new java.util.TreeMap<>();
                        public int[] tiles = new int[250];
                        """))
                .save("Coin", component("Coin", "@Range(min = 0, max = 9) public int worth = 1;"))
                .save("Glow", component("Glow", ""))
                .save("Spin", component("Spin", ""))
                .scene("coin", "coin", "Coin", "Spin")
                .write(
                        "scenes/main.json",
                        IntStream.range(0, 300)
                                .mapToObj(i -> "{name: 'coin" + i + "', components: [{script: 'Coin'}]}")
                                .collect(Collectors.joining(",", FIRST_ACTORS, "]}")));
        Finished run = terminal.java(
                        "-cp", System.getProperty("java.class.path"), InspectorScenario.class.getName(), game.root)
                .succeeded();
        assertThat(run.out()).contains(InspectorScenario.DONE);
        assertThat(run.err()).doesNotContain("Exception");
        assertThat(game.root.resolve("scenes/main.json")).content().contains("\"ale\"");
    }
}
