package dev.molt.e2e;

import static dev.molt.e2e.Running.strings;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Sources that are broken, odd or no sources at all. */
class BadSourcesIT extends EndToEnd {
    private static final int MIB = 1 << 20;

    @Test
    void aBrokenSaveNamesItsPlaceAndTheOldCodePlaysOn() throws IOException {
        Running engine = game.save("Walker", WALKER).startStill();
        engine.ask("spawn w Walker", "step");

        assertRefused(engine, WALKER.replace("= 1;", "= oops;"), """
                scripts/Walker.java:3:21: oops cannot be resolved to a variable
                    public int stride = oops;
                                        ^""");
        assertRefused(engine, WALKER.replace("long sum;", "long sum"), "Walker.java:4:", "Syntax error");
        assertRefused(engine, "", "Walker.java:1:", "empty");
        assertRefused(engine, "import dev.molt.*;\n", "Walker.java:1:", "defines no class");
        assertRefused(engine, WALKER.substring(0, WALKER.indexOf("stride;")), "Walker.java:6:");
        assertRefused(engine, WALKER.replace("Walker", "Runner"), "Walker.java:2:", "must be in Runner.java");
        assertRefused(engine, WALKER.replace("private", "Walker(int n) {}"), "Walker.java:2:", "no constructor");
        assertRefused(engine, "\npackage java.game; " + WALKER, "Walker.java:2:9", "another package");
        assertRefused(engine, padded(8 * MIB + 1), "Walker.java:1:", "8 MiB");

        game.save("Walker", WALKER).save("copy/Walker", WALKER);
        assertThat(engine.refusal("reload")).contains("copy/Walker.java:2:", "already defined in scripts/Walker.java");
        assertPlaysOn(engine);
        Files.delete(game.script("copy/Walker"));

        game.save("Walker", padded(8 * MIB).replace("first", "fixed"));
        engine.ask("reload");
        assertPlaysOn(engine);
        assertThat(engine.text("w.Walker.label")).isEqualTo("fixed");
        assertThat(engine.errors()).isEmpty();
    }

    @Test
    void aScriptBrokenAtStartUpIsParkedUntilItIsFixed() throws IOException {
        Running engine = game.save("Walker", WALKER)
                .save("Lamp", component("Lamp", "public int watts = ;"))
                .write("scenes/main.json", """
                        {"actors": [{"name": "a", "components": [
                          {"script": "Walker"}, {"script": "Lamp", "properties": {"watts": 60}}]}]}
                        """)
                .start();
        assertThat(engine.errors()).singleElement().asString().contains("Lamp.java:3:");
        engine.awaitValue("a.Walker.label", "first");

        game.edit("Lamp", "= ;", "= 5;");
        engine.eventually(() -> assertThat(engine.errors()).isEmpty());
        assertThat(engine.number("a.Lamp.watts")).isEqualTo(60);
    }

    @Test
    void textMeansTheSameInAnAsciiLocale() throws IOException {
        String greeting = "Grüße, 世界 🎲";
        terminal.environment().put("LC_ALL", "C");
        Running engine = game.save(
                        "Sign",
                        "\uFEFF" + component("Sign", """
                        public String größe = "%s";
                        @Override public void start() { System.out.println(größe); }
                        """.formatted(greeting)).replace("\n", "\r\n"))
                .write(
                        "scripts/Menu.java",
                        component("Menu", "String dish = \"crème\";").getBytes(ISO_8859_1))
                .startStill();

        engine.ask("spawn é Sign", "step");
        assertThat(engine.text("é.Sign.größe")).isEqualTo(greeting);
        assertThat(engine.log()).contains(greeting, "error: scripts/Menu.java:3:", "not UTF-8 text. Save it as UTF-8.");

        game.save("Menu", component("Menu", "String dish = \"crème\";"));
        engine.ask("reload", "spawn m Menu");
        assertThat(engine.errors()).isEmpty();
        assertThat(engine.text("m.Menu.dish")).isEqualTo("crème");

        game.edit("Sign", "println(größe)", "println(höhe)");
        assertThat(engine.refusal("reload")).contains("Sign.java:4:", "höhe").doesNotContain("\r");
    }

    @Test
    void aPipedLineThatIsNotUtf8IsRefusedWithItsNumber() throws IOException {
        Running engine = game.save("Walker", WALKER).startStill();
        engine.ask("\uFEFFspawn crème");
        engine.send("spawn brûlée\n".getBytes(ISO_8859_1));
        engine.eventually(
                () -> assertThat(engine.output()).containsPattern("standard input:\\d+: this is not UTF-8 text"));
    }

    @Test
    void editorsLeavingsAndLinkLoopsAreIgnored() throws IOException {
        game.save("Walker", WALKER);
        for (String name : List.of(".Walker.java.swp", "Walker.java~", "#Walker.java#", "._Walker.java", "todo.txt")) {
            game.write("scripts/" + name, "not Java");
        }
        Path scripts = game.root.resolve("scripts");
        Files.createSymbolicLink(scripts.resolve(".#Walker.java"), Path.of("someone@somewhere.1234"));
        Files.createSymbolicLink(scripts.resolve("again"), scripts);
        Files.createSymbolicLink(scripts.resolve("itself"), Path.of("itself"));
        Running engine = game.scene("main", "w", "Walker").start();

        Files.createSymbolicLink(scripts.resolve("up"), Path.of(".."));
        game.edit("Walker", "first", "second");
        engine.awaitValue("w.Walker.label", "second");

        assertThat(strings(engine.ask("reload").path("warnings"))).isEmpty();
        assertThat(engine.ask("scripts").findValuesAsText("file")).containsExactly("scripts/Walker.java");
        assertThat(engine.log()).doesNotContain("error:", "warning:");
    }

    private void assertRefused(Running engine, String source, String... message) throws IOException {
        game.save("Walker", source);
        assertThat(engine.refusal("reload")).contains(message);
        assertThat(String.join("\n", engine.errors())).contains(message);
        assertThat(engine.log()).contains(message);
        assertPlaysOn(engine);
    }

    private static void assertPlaysOn(Running engine) throws IOException {
        long frame = engine.ask("step").required("frame").asLong();
        assertThat(engine.number("w.Walker.sum")).isEqualTo(frame);
    }

    private static String padded(int bytes) {
        return WALKER + " ".repeat(bytes - WALKER.length());
    }
}
