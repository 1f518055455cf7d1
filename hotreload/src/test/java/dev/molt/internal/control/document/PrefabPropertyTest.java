package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.world.LiveWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.commons.io.file.PathUtils;

class PrefabPropertyTest {
    private Path folder;
    private Editor editor;
    private Editor newcomer;

    @BeforeProperty
    void openProject() throws IOException {
        folder = Files.createTempDirectory("molt-test");
        editor = new Editor(folder)
                .script("Coin", PrefabTest.COIN)
                .script("Glow", PrefabTest.GLOW)
                .start();
        newcomer = new Editor(folder).start();
    }

    @AfterProperty
    void closeProject() throws IOException {
        editor.close();
        newcomer.close();
        PathUtils.deleteDirectory(folder);
    }

    private void writePrefabs(Random dice) {
        String properties = List.of("", "worth: 2", "worth: 3, stats: {hp: 4}", "stats: {speed: 5}")
                .get(dice.nextInt(4));
        List<String> actors = new ArrayList<>(List.of(PrefabTest.ROOT.formatted(properties), PrefabTest.SHINE));
        actors.add(List.of(
                        PrefabTest.RING,
                        PrefabTest.RING,
                        "{id: 3, name: 'ring', parent: 2, layer: 1}",
                        "{id: 4, name: 'gem', parent: 1}")
                .get(dice.nextInt(4)));
        editor.write("scenes/coin.json", "{actors: [" + String.join(",", actors) + "]}");
        editor.write(
                "scenes/chest.json",
                "{actors: [{id: 1, name: 'chest'}, {id: 2, parent: 1, prefab: 'coin', layer: " + dice.nextInt(2)
                        + "}]}");
    }

    private String randomEdit(Random dice) {
        List<JsonNode> ids = editor.attempt("ls").result().findValues("id");
        Supplier<String> any = () -> "#" + (ids.isEmpty() ? 1 : ids.get(dice.nextInt(ids.size())));
        String actor = any.get();
        String field = actor
                + List.of("", ".Coin", ".Glow", ".Coin.worth", ".Coin.shine", ".Glow.power", ".layer")
                        .get(dice.nextInt(7));
        List<String> edits = List.of(
                "place coin c 1 2",
                "place chest k",
                "spawn s Coin",
                "duplicate " + actor,
                "paste " + editor.attempt("copy " + actor).text(),
                "prefab " + actor + " made" + dice.nextInt(),
                "destroy " + actor,
                "attach " + actor + " Glow",
                "detach " + actor + " Glow",
                "set " + actor + ".parent " + any.get(),
                "set " + actor + ".layer " + dice.nextInt(3),
                "set " + actor + ".Coin.worth " + dice.nextInt(4),
                "set " + actor + ".Coin.stats.hp " + dice.nextInt(4),
                "set " + actor + ".Coin.shine " + any.get(),
                "set " + actor + ".Glow.power " + dice.nextInt(4),
                "set " + actor + ".Glow.enabled false",
                "revert " + field,
                "apply " + field,
                "undo",
                "undo",
                "redo",
                "step");
        return edits.get(dice.nextInt(edits.size()));
    }

    /** Each actor with all its values. Ids are left out, as a child that its file does not list may get another. */
    private static List<String> describe(Editor subject) {
        return subject.commands().project().session().mailbox().call(() -> {
            LiveWorld world = subject.commands().project().session().world();
            Function<Integer, String> path =
                    id -> Stream.iterate(world.actors().withId(id), Objects::nonNull, LiveActor::parent)
                            .map(LiveActor::name)
                            .toList()
                            .toString();
            return world.scenes().capture().scene().actors().stream()
                    .map(actor -> path.apply(actor.id())
                            + actor.placement()
                            + actor.components().stream()
                                    .map(each -> each.script()
                                            + each.enabled()
                                            + Pattern.compile("(?<=\"actor\":)\\d+")
                                                    .matcher(Json.line(each.values()))
                                                    .replaceAll(id -> path.apply(Integer.parseInt(id.group()))))
                                    .sorted()
                                    .toList())
                    .sorted()
                    .toList();
        });
    }

    @Property(tries = 10, seed = "20261226", shrinking = ShrinkingMode.OFF)
    void afterAnyEditsOfASceneAndItsPrefabsTheSavedFileGivesTheSameActors(@ForAll long seed) {
        Random dice = new Random(seed);
        writePrefabs(dice);
        editor.write("scenes/main.json", "{actors: [{prefab: 'coin'}, {prefab: 'chest'}]}")
                .run("load main");
        List<String> done = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            done.add(dice.nextInt(8) == 0 ? "reload" : randomEdit(dice));
            if (done.get(i).equals("reload")) {
                writePrefabs(dice);
            }
            Reply reply = editor.attempt(done.get(i));
            assertThat(reply.text()).as("%s", done).doesNotContain("the command failed");
            editor.run("stop", "save");
            newcomer.run("load main");
            assertThat(describe(editor)).as("%s", done).isEqualTo(describe(newcomer));
        }
    }
}
