package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ProjectTestsIT extends EndToEnd {
    private static final String TESTS = """
            import static org.junit.jupiter.api.Assertions.*;
            import dev.molt.host.Engine; import org.junit.jupiter.api.*; import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
            class WalkerTest {
                @ParameterizedTest @ValueSource(ints = {1, 5}) void walks(int frames) {
                    try (Engine engine = Engine.forTest("main")) {
                        engine.step(frames);
                        assertEquals("first", engine.world().first(Walker.class).label); } }
                @Nested class Empty { @Test void hasNobody() { try (Engine engine = Engine.forTest()) { assertNull(engine.world().first(Walker.class)); } } }
                @Disabled("later") @Test void runs() {}
            }
            """;

    @Test
    void testsPassFailAndAreReported() throws IOException {
        game.save("Walker", WALKER).scene("main", "a", "Walker");
        assertThat(game.molt("test").succeeded().out()).contains("There are no tests");

        game.write("tests/WalkerTest.java", "class WalkerTest { void unmarked() {} }");
        assertThat(game.molt("test").exitedWith(1).out()).contains("tests/: it has files, but no test");

        game.write("tests/WalkerTest.java", TESTS);
        assertThat(game.molt("test").succeeded().out())
                .contains("WalkerTest > Empty > hasNobody()", "3 passed, 0 failed, 1 skipped");

        game.edit("Walker", "\"first\"", "\"second\"");
        assertThat(game.molt("test").exitedWith(1).out())
                .contains("WalkerTest.java:7", "expected: <first> but was: <second>", "1 passed, 2 failed");
        assertThat(game.root.resolve("build/test-results/TEST-junit-jupiter.xml"))
                .content()
                .contains("tests=\"4\"", "failures=\"2\"");
    }

    @Test
    void testsSeeTheResourcesOfTheScriptsBehindTheirOwn() throws IOException {
        game.save("Walker", WALKER)
                .write("scripts/a.txt", "script")
                .write("scripts/b.txt", "script")
                .write("tests/b.txt", "test")
                .write("tests/FilesTest.java", """
                class FilesTest {
                    String read(String name) throws Exception { return new String(Walker.class.getResourceAsStream(name).readAllBytes()); }
                    @org.junit.jupiter.api.Test void reads() throws Exception { assert (read("a.txt") + read("b.txt")).equals("scripttest"); }
                }""");
        assertThat(game.molt("test").succeeded().out()).contains("1 passed");
    }

    @Test
    void aScriptsExceptionFailsTheTestAndACompileErrorTheRun() throws IOException {
        game.save("Walker", WALKER.replace("\"first\";", "\"first\"; sum /= 0;"))
                .scene("main", "a", "Walker")
                .write("tests/WalkerTest.java", TESTS);
        assertThat(game.molt("test").exitedWith(1).out()).containsPattern("FAILED +Walker.java:6: .*by zero");

        game.write("tests/WalkerTest.java", TESTS.replace(".label", ".lable"));
        assertThat(game.molt("test").exitedWith(1).err()).contains("tests/WalkerTest.java:7:", "lable");
        assertThat(game.root.resolve("build/test-results")).isEmptyDirectory();
    }
}
