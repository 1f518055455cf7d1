package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a restart compiles. */
class CacheIT extends EndToEnd {
    @BeforeEach
    void fillTheCache() throws IOException {
        game.save("Walker", WALKER)
                .save("Rules", "public class Rules { public static final int LIVES = 3; }")
                .save("Crier", component("Crier", """
                        @Override public void start() {
                            boolean asserting = false;
                            assert asserting = true;
                            System.out.println("lives " + Rules.LIVES + ", asserting " + asserting);
                        }
                        """))
                .scene("main", "c", "Crier");
        assertRun("Compiled 3 files, 0 cached", "lives 3, asserting true");
    }

    @Test
    void aRestartCompilesOnlyWhatChangedOrWasDamaged() throws IOException {
        game.edit("Rules", "3", "9");
        assertRun("Compiled 2 files, 1 cached", "lives 9, asserting true");

        List<Path> entries;
        try (Stream<Path> files = Files.walk(game.root.resolve(".molt/cache"))) {
            entries = files.filter(Files::isRegularFile).toList();
        }
        assertThat(entries).as("outdated entries are dropped").hasSize(3);
        byte[] flipped = Files.readAllBytes(entries.get(0));
        flipped[flipped.length / 2] ^= 1;
        Files.write(entries.get(0), flipped);
        Files.write(entries.get(1), Arrays.copyOf(Files.readAllBytes(entries.get(1)), 100));
        Files.write(entries.get(2), new byte[0]);
        assertRun("Compiled 3 files, 0 cached", "lives 9, asserting true");
    }

    @Test
    void aReleaseBuildHasNoAssertionsAndACacheOfItsOwn() throws IOException {
        assertRun("Compiled 3 files, 0 cached", "lives 3, asserting false", "--release");
        assertRun("Compiled 0 files, 3 cached", "lives 3, asserting true");
    }

    private void assertRun(String logged, String printed, String... flags) throws IOException {
        Finished run = game.frames(1, flags).succeeded();
        assertThat(run.err()).contains(logged);
        assertThat(run.out()).isEqualToIgnoringNewLines(printed);
    }
}
