package dev.molt.internal.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.Actor;
import dev.molt.Color;
import dev.molt.FormerName;
import dev.molt.internal.core.script.CatchUp;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector2f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordFilesTest {
    enum Kind {
        SWORD,
        @FormerName("BUCKLER")
        SHIELD
    }

    record Item(Kind kind, int count) {
        Item() {
            this(Kind.SWORD, 1);
        }
    }

    record Options(float volume, boolean fullscreen) {}

    record Save(
            @FormerName("score") long best, String name, Options options, List<Item> bag, Map<Kind, Integer> uses) {}

    record Everything(
            String text, Kind kind, Color color, Vector2f at, Set<Double> set, Options options, Everything next) {}

    record Level(int number) {
        Level {
            if (number < 1) {
                throw new IllegalArgumentException("no such level");
            }
        }
    }

    private static final Save DEFAULTS = new Save(0, "hero", new Options(0.8f, true), List.of(), Map.of());

    private final List<String> warnings = new ArrayList<>();
    private final LiveStorage storage = new LiveStorage(new CatchUp(), () -> 0, warnings::add);

    @Test
    void aRecordComesBackEqual() {
        Save save = new Save(
                Long.MAX_VALUE, "Zoë \"🙂\"\n", new Options(0.1f, false), List.of(new Item()), Map.of(Kind.SHIELD, 2));
        Everything inner = new Everything(null, null, null, null, null, null, null);
        Everything all = new Everything(
                "", Kind.SHIELD, new Color(0.3f, 0, 1), new Vector2f(1, -2), Set.of(Double.NaN), null, inner);
        storage.writeRecord("slots/1", save);
        storage.writeRecord("slots/1", save);
        storage.writeRecord("all", all);

        assertThat(storage.readRecord("slots/1", DEFAULTS)).isEqualTo(save);
        assertThat(storage.readRecord("all", Everything.class)).isEqualTo(all);
        assertThat(storage.read("slots/1.bak")).isNull();
        assertThat(warnings).isEmpty();
    }

    @Test
    void withoutAFileThereIsACopyOfTheDefaultsOrNull() {
        Save read = storage.readRecord("slot", DEFAULTS);
        assertThat(read).isEqualTo(DEFAULTS);
        read.bag().add(new Item());
        assertThat(DEFAULTS.bag()).isEmpty();
        assertThat(storage.readRecord("slot", Save.class)).isNull();
    }

    @Test
    void gainedPartsGetDefaultsAndRenamedOnesTheirValues() {
        put("{\"score\": 7, \"options\": {\"fullscreen\": false}, \"bag\": [{\"kind\": \"BUCKLER\"}]}");
        assertThat(storage.readRecord("slot", DEFAULTS))
                .isEqualTo(new Save(7, "hero", new Options(0.8f, false), List.of(new Item(Kind.SHIELD, 1)), Map.of()));
        assertThat(warnings).isEmpty();
    }

    @Test
    void aGainedPartWithoutADefaultIsEmpty() {
        put("{}");
        assertThat(storage.readRecord("slot", Everything.class))
                .isEqualTo(new Everything(
                        "", Kind.SWORD, Color.WHITE, new Vector2f(), Set.of(), new Options(0, false), null));
    }

    @Test
    void aLostPartStaysInTheFileUntilItReturns() {
        record Quiet(boolean fullscreen) {}
        record Smaller(long best, Quiet options) {}
        storage.writeRecord("slot", new Save(1, "Ann", new Options(0.25f, true), List.of(new Item()), Map.of()));
        assertThat(storage.readRecord("slot", Smaller.class)).isEqualTo(new Smaller(1, new Quiet(true)));

        storage.writeRecord("slot", new Smaller(2, new Quiet(false)));
        assertThat(storage.readRecord("slot", DEFAULTS))
                .isEqualTo(new Save(2, "Ann", new Options(0.25f, false), List.of(new Item()), Map.of()));
        assertThat(storage.read("slot.bak")).isNull();
        assertThat(warnings).isEmpty();
    }

    @Test
    void aPartLostInsideAListIsBackedUp() {
        byte[] old = put("{\"bag\": [{\"kind\": \"SWORD\", \"rust\": 3}]}");
        storage.writeRecord("slot", storage.readRecord("slot", DEFAULTS));
        assertThat(storage.read("slot.bak")).isEqualTo(old);
    }

    @Test
    void onlyTheValuesThatNoLongerFitAreSkippedAndTheFileIsBackedUpOnce() {
        byte[] old = put("""
                {"best": 9,
                 "bag": [{"kind": "SHIELD", "count": 2.5}, 4],
                 "uses": {"BOW": 1, "SWORD": 2}, "name": 5}""");
        Save read = storage.readRecord("slot", DEFAULTS);
        assertThat(read)
                .isEqualTo(new Save(
                        9, "hero", DEFAULTS.options(), List.of(new Item(Kind.SHIELD, 1)), Map.of(Kind.SWORD, 2)));
        assertThat(warnings)
                .containsExactly("The saved game slot:2: bag[0].count: expected a whole number, but found 2.5."
                        + " It is read without that value and 3 others.");

        storage.writeRecord("slot", read);
        storage.writeRecord("slot", read);
        assertThat(storage.read("slot.bak")).isEqualTo(old);
        assertThat(storage.read("slot.bak2")).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"number\": 3", "null", "12", "\0\0\0\0", "{\"number\": 0}"})
    void aDamagedFileGivesTheDefaultsAndIsKeptBesideEarlierBackups(String text) {
        storage.write("slot.bak", new byte[] {1});
        byte[] old = put(text);
        assertThat(storage.readRecord("slot", new Level(1))).isEqualTo(new Level(1));
        assertThat(warnings).singleElement().asString().startsWith("The saved game slot:1: ");

        storage.writeRecord("slot", new Level(2));
        assertThat(storage.readRecord("slot", Level.class)).isEqualTo(new Level(2));
        assertThat(storage.read("slot.bak")).containsExactly(1);
        assertThat(storage.read("slot.bak2")).isEqualTo(old);
    }

    @Test
    void whatCannotBeSavedIsRefusedByNameAndTheFileStays() {
        record Party(List<Actor> members) {}
        record Outer(Party party) {}
        record Tree(List<Tree> children) {}
        byte[] old = put("{}");
        Tree circle = new Tree(new ArrayList<>());
        circle.children().add(circle);

        assertThatThrownBy(() -> storage.writeRecord("slot", new Outer(null)))
                .hasMessageStartingWith("Party.members cannot be in a saved game");
        assertThatThrownBy(() -> storage.writeRecord("slot", circle)).hasMessageContaining("holds itself");
        assertThat(storage.read("slot")).isEqualTo(old);
    }

    private byte[] put(String text) {
        storage.write("slot", text.getBytes(UTF_8));
        return text.getBytes(UTF_8);
    }
}
