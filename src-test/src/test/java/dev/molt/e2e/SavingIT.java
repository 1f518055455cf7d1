package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.Test;

/** The watcher: a save reaches the running game with no command. */
class SavingIT extends EndToEnd {
    @Test
    void everyWayOfSavingLandsWithTheStateKept() throws IOException {
        Running engine = game.save("Walker", WALKER).start("--stopped");
        Path file = game.script("Walker");
        engine.ask("spawn w Walker", "step 40", "play");

        game.edit("Walker", "first", "in place");
        engine.awaitValue("w.Walker.label", "in place");
        engine.eventually(() ->
                assertThat(engine.log()).containsPattern("(?m)^Reloaded Walker: 1 instance in \\d+ ms, by patch$"));

        Files.writeString(file, "");
        game.save("Walker", WALKER.replace("first", "truncated"));
        engine.awaitValue("w.Walker.label", "truncated");

        Files.move(file, file.resolveSibling("Walker.java~"));
        game.save("Walker", WALKER.replace("first", "backed up"));
        engine.awaitValue("w.Walker.label", "backed up");

        game.write("scripts/Walker.java.tmp", WALKER.replace("first", "moved in"));
        Files.move(file.resolveSibling("Walker.java.tmp"), file, StandardCopyOption.ATOMIC_MOVE);
        engine.awaitValue("w.Walker.label", "moved in");

        Files.writeString(file, "");
        engine.awaitLog("Walker.java:1:1: this file is empty");
        game.save("Walker", WALKER.replace("first", "slowly"));
        engine.awaitValue("w.Walker.label", "slowly");

        engine.ask("pause");
        assertThat(engine.number("w.Walker.sum"))
                .isEqualTo(engine.status("frame").asLong())
                .isGreaterThan(40);
        assertThat(engine.errors()).isEmpty();
    }

    @Test
    void newFoldersAreWatchedEvenWhereThereWasNoScriptsFolder() throws IOException {
        Running engine = game.start();

        game.save("far/down/Walker", WALKER);
        engine.eventually(() -> assertThat(engine.ask("scripts").findValuesAsText("file"))
                .containsExactly("scripts/far/down/Walker.java"));
        engine.ask("spawn w Walker");
        game.edit("far/down/Walker", "first", "deep");
        engine.awaitValue("w.Walker.label", "deep");

        Files.move(game.root.resolve("scripts/far"), game.root.resolve("scripts/near"));
        game.edit("near/down/Walker", "deep", "renamed");
        engine.awaitValue("w.Walker.label", "renamed");
    }

    @Test
    void aBurstOfSavesIsOneReload() throws IOException {
        String[] names = {"Ant", "Bee", "Cat"};
        for (String name : names) {
            game.save(name, WALKER.replace("Walker", name));
        }
        Running engine = game.scene("main", "all", names).start();

        // The watcher waits for an emptied file, so the burst holds together even if this test is descheduled.
        for (String name : names) {
            Files.writeString(game.script(name), "");
        }
        for (String name : names) {
            game.save(name, WALKER.replace("Walker", name).replace("first", "second"));
        }

        for (String name : names) {
            engine.awaitValue("all." + name + ".label", "second");
        }
        engine.ask("reload");
        assertThat(engine.reloadLines())
                .singleElement()
                .asString()
                .contains(names)
                .contains("3 instances");
    }
}
