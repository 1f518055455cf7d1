package dev.molt.e2e;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a terminal and an empty project in a scratch folder, and ends whatever the test started. */
abstract class EndToEnd {
    /** Adds {@code stride} to {@code sum} on line 6, and shows which version runs in {@code label}. */
    static final String WALKER = component("Walker", """
            public int stride = 1;
            private long sum;
            String label = "";
            @Override public void update(float dt) { sum += stride; label = "first"; }
            """);

    private final List<Game> games = new ArrayList<>();

    Path scratch;
    Terminal terminal;
    Game game;

    /** A script whose body begins on line 3. */
    static String component(String name, String body) {
        return "import dev.molt.*;\npublic class " + name + " extends Component {\n" + body.stripTrailing() + "\n}\n";
    }

    Game newGame(String folder) throws IOException {
        Game made = new Game(scratch.resolve(folder), terminal);
        games.add(made);
        return made;
    }

    @BeforeEach
    void openTerminal(@TempDir Path folder) throws IOException {
        scratch = folder.toRealPath();
        terminal = new Terminal(scratch);
        game = newGame("game");
    }

    @AfterEach
    void endProcesses() throws IOException {
        terminal.close();
        for (Game each : games) {
            each.removeControlFiles();
        }
    }
}
