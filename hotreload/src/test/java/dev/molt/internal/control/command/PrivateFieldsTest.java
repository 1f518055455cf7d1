package dev.molt.internal.control.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.control.document.EditorTest;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.graph.access.Agent;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PrivateFieldsTest extends EditorTest {
    private List<String> rows(String... unfolded) {
        Session session = editor.commands().project().session();
        return editor.commands()
                .handlers()
                .game
                .call(() -> PrivateFields.of(session.world().actors().resolve("a"), Set.of(unfolded)).get("A").stream()
                        .map(row -> " ".repeat(row.depth()) + row.name() + " = " + row.value())
                        .toList());
    }

    @Test
    void everyFieldThatIsNoPropertyIsShownAndUnfoldsOnRequest() {
        editor.script("A", """
                enum Mood { CALM } record Cell(int x, int y) {} static class Node { Node next = this; }
                public int hp; @Property private int saved; static int shared;
                private float timer = 1.5f; final org.joml.Vector2f pace = new org.joml.Vector2f(1, 2); Mood mood = Mood.CALM;
                Actor self; Runnable then = () -> {}; Node ring = new Node(); int[] many = new int[103];
                Map<Cell, String> cells = Collections.unmodifiableMap(new HashMap<>(Map.of(new Cell(1, 2), "wall")));
                public void start() { self = actor(); }
                """).start().run("spawn a A", "step");
        assertThat(rows("A.ring", "A.ring.next", "A.cells"))
                .containsExactly(
                        "timer = 1.5",
                        "pace = 1.0, 2.0",
                        "mood = CALM",
                        "self = a #1",
                        "then = (callback)",
                        "ring = Node",
                        " next = Node",
                        "  next = Node",
                        "many = 103 items",
                        "cells = 1 item",
                        " Cell(1, 2) = \"wall\"");
        assertThat(rows("A.many")).contains(" [99] = 0", " … = 3 more").doesNotContain(" [100] = 0");
    }

    @Test
    void readingDoesNotRunTheInitializerOfAFieldThatASaveHasAdded() {
        String body = "static class Bag { int size; %s } Bag bag = new Bag();";
        editor.script("A", body.formatted("")).start(Settings.DEFAULT, false).run("spawn a A", "step");
        editor.script("A", body.formatted("List<String> names = new ArrayList<>();"))
                .run("reload");
        // A patch leaves the field to its first use, and a swap fills it at once.
        boolean isPatched = Agent.instrumentation() != null;
        assertThat(rows("A.bag")).contains(isPatched ? " names = (not used yet)" : " names = 0 items");
        editor.get("a.A.bag.names");
        assertThat(rows("A.bag")).contains(" names = 0 items");
    }

    @Test
    void readingCallsNoMethodOfTheGame() {
        editor.script("A", """
                static int calls;
                static class Spy implements Comparable<Spy> {
                    public String toString() { calls++; return ""; }
                    public int hashCode() { calls++; return 0; }
                    public int compareTo(Spy other) { calls++; return this == other ? 0 : -1; }
                }
                static class Own extends AbstractList<Spy> {
                    public int size() { calls++; return 1; }
                    public Spy get(int i) { calls++; return null; }
                }
                record Part(Spy spy) { public Spy spy() { calls++; return spy; } }
                enum Odd { ONE { public String toString() { calls++; return ""; } } }
                Spy spy = new Spy(); Part part = new Part(spy); Odd odd = Odd.ONE; Optional<Spy> maybe = Optional.of(spy);
                List<Spy> own = new Own(), view = Collections.unmodifiableList(own);
                Map<Spy, Spy> keyed = new LinkedHashMap<>(Map.of(spy, spy));
                TreeSet<Spy> sorted = new TreeSet<>(List.of(spy)); Set<Spy> range = sorted.tailSet(spy);
                Object other = new AbstractMap.SimpleEntry<>(spy, spy);
                """).start().run("spawn a A", "step");
        String before = editor.get("A.calls");
        assertThat(rows("A.spy", "A.part", "A.own", "A.view", "A.keyed", "A.sorted", "A.range", "A.other"))
                .contains("odd = ONE", "maybe = Spy", "own = Own", " Spy = Spy", "sorted = 1 item", "range = TreeSet");
        assertThat(editor.get("A.calls")).isEqualTo(before);
    }
}
