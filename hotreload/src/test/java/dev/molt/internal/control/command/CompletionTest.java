package dev.molt.internal.control.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.control.command.Completion.Choice;
import dev.molt.internal.control.document.Document;
import dev.molt.internal.core.keys.KeyNames;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.session.GameLoop;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.reload.compile.BuildType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CompletionTest {
    private final ExecutorService gameThread = Executors.newSingleThreadExecutor();
    private LiveProject live;
    private GameLoop loop;

    @BeforeAll
    void openProject(@TempDir Path root) throws Exception {
        write(root, "scripts/Walker.java", """
                public class Walker extends dev.molt.Component {
                    public int stride;
                    public org.joml.Vector2f goal = new org.joml.Vector2f();
                    private long sum;
                    dev.molt.Actor nobody;
                }
                """);
        write(root, "scripts/a/Door.java", "package a; public class Door extends dev.molt.Component { int hp; }");
        write(root, "scripts/b/Door.java", "package b; public class Door extends dev.molt.Component {}");
        write(root, "scripts/b/Lamp.java", "package b; public class Lamp extends dev.molt.Component {}");
        write(
                root,
                "scripts/b/Game.java",
                "package b; class Game { static int lives; int own; static class Best { static int score; } }");
        write(root, "scenes/main.json", """
                {"actors": [
                  {"name": "hero", "components": [{"script": "Walker"}]},
                  {"name": "old gate.1", "components": [{"script": "a.Door"}, {"script": "b.Door"}]},
                  {"name": "bell\\u0007"}]}
                """);
        Project project = Project.at(root);
        Log log = new Log();
        LiveProject.Options options = new LiveProject.Options(BuildType.DEBUG, false, null);
        live = gameThread
                .submit(() -> {
                    LiveProject opened = LiveProject.open(project, project.readSettings(log::warn), options, log);
                    new Document(opened.session());
                    return opened;
                })
                .get();
        loop = new GameLoop(live.session());
        gameThread.execute(loop::run);
        live.session().mailbox().call(() -> true);
    }

    @AfterAll
    void closeProject() throws Exception {
        loop.end();
        gameThread.submit(live::close).get();
        gameThread.shutdown();
    }

    @Test
    void theFirstWordAndHelpsArgumentAreCommands() {
        assertThat(texts("")).containsExactlyInAnyOrderElementsOf(Verb.words());
        assertThat(texts("  pau")).containsExactly("pause");
        assertThat(texts("help spa")).containsExactly("spawn");
    }

    @Test
    void theCommandsOfTimeOfferFieldsActorsAndTheirOwnWords() {
        assertThat(texts("rew")).containsExactly("rewind");
        assertThat(texts("loop ")).containsExactly("off");
        assertThat(texts("trail ")).contains("hero", "off");
        assertThat(texts("break ")).contains("hero.", "errors", "off");
        assertThat(texts("break hero.Walker.st")).containsExactly("hero.Walker.stride");
        assertThat(texts("when hero.Walker.su")).containsExactly("hero.Walker.sum");
        assertThat(List.of("seek ", "rewind ", "speed ", "loop 1 ", "trail hero "))
                .allMatch(line -> texts(line).isEmpty());
    }

    @Test
    void actorsAreQuotedWhereTheyNeedItWhetherOrNotTheQuoteWasTyped() {
        assertThat(texts("destroy ")).containsExactly("\"bell\\u0007\"", "\"old gate.1\"", "hero");
        assertThat(texts("destroy ol")).containsExactly("\"old gate.1\"");
        assertThat(texts("get \"old gate.")).containsExactly("\"old gate.1\".");
        assertThat(texts("destroy #")).containsExactly("#1", "#2", "#3");
    }

    @Test
    void scriptsGoByTheirSimpleNamesUnlessAmbiguous() {
        assertThat(texts("attach hero ")).containsExactly("Lamp", "Walker", "a.Door", "b.Door");
        assertThat(texts("spawn x Walker b.")).containsExactly("b.Door", "b.Lamp");
        assertThat(texts("detach hero ")).containsExactly("Walker");
    }

    @Test
    void aPathIsCompletedAStepAtATimeAndEndsAtAPlainValue() {
        assertThat(choices("get h")).containsExactly(new Choice("hero.", false));
        assertThat(choices("get hero.W")).containsExactly(new Choice("hero.Walker.", false));
        assertThat(choices("set hero.Walker.g")).containsExactly(new Choice("hero.Walker.goal", false));
        assertThat(choices("set hero.Walker.s"))
                .containsExactly(new Choice("hero.Walker.stride", true), new Choice("hero.Walker.sum", true));
        assertThat(texts("get hero.position.")).containsExactly("hero.position.x", "hero.position.y");
        assertThat(texts("get \"old gate.1\".a.")).containsExactly("\"old gate.1\".a.Door.");
        assertThat(texts("get \"old gate.1\".a.Door.h")).containsExactly("\"old gate.1\".a.Door.hp");
    }

    @Test
    void aPathMayBeginWithAClass() {
        assertThat(texts("get Ga")).containsExactly("Game.");
        assertThat(texts("get Game.")).containsExactly("Game.Best.", "Game.lives");
        assertThat(texts("set b.Game.Best.s")).containsExactly("b.Game.Best.score");
    }

    @Test
    void rerunAndResumeTakeAnActorOrOneOfItsComponents() {
        assertThat(texts("rerun h")).containsExactly("hero");
        assertThat(texts("resume hero.")).containsExactly("hero.Walker");
    }

    @Test
    void keyTakesAKeyAndThenADirection() {
        assertThat(texts("key ")).containsExactlyInAnyOrderElementsOf(KeyNames.ALL);
        assertThat(texts("key A ")).containsExactly("down", "up");
    }

    @Test
    void nonsenseAndFreeTextHaveNoChoices() {
        assertThat(List.of(
                        "dance ",
                        "spawn ",
                        "ls ",
                        "get .",
                        "get hero..",
                        "get ghost.",
                        "get hero.Walker.nobody.",
                        "get hero.Walker.goal[",
                        "detach \"\\q\" ",
                        "set hero.name "))
                .allSatisfy(line -> assertThat(texts(line)).isEmpty());
    }

    @Test
    void aStuckGameCostsOnlyTheNamesThatItKnows() {
        CompletableFuture<Boolean> release = new CompletableFuture<>();
        live.session().mailbox().post(release::join);
        try {
            assertThat(texts("destroy h")).isEmpty();
            assertThat(texts("pau")).containsExactly("pause");
        } finally {
            release.complete(true);
        }
        assertThat(texts("destroy h")).containsExactly("hero");
    }

    private List<Choice> choices(String line) {
        return new Completion(live).choices(Completion.wordsOf(line));
    }

    private List<String> texts(String line) {
        return choices(line).stream().map(Choice::text).toList();
    }

    private static void write(Path root, String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text);
    }
}
