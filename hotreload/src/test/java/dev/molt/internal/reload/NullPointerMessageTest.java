package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Each test compares linked code with the same code on public members that were there from the start, where the JVM words the message. */
class NullPointerMessageTest extends LiveGameTest {
    private static final String MEMBERS = """
            public Fx next; public long count; public String name; public int[] cells; public double[] weights; public Fx[] all = new Fx[9];
            public Error error; public int slot = 7; public static Fx shared; public void burst() {} public Fx find(int id) { return null; }
            public void aim(long at, String name, StringBuilder log, int[] path, List<Fx> more) {} public static Fx none() { return null; }""";

    private static final List<String> USES = List.of(
            "sparks.burst();",
            "Fx local = sparks; local.burst();",
            "Fx local = fx; local.burst(); local = sparks; local.burst();",
            "Fx local = fx; local.next = local = sparks; local.burst();",
            "Fx local = sparks; if (fx == null) { local.burst(); } local.count++;",
            "sparks.aim(order.append('x').length(), null, order, null, null);",
            "sparks.count = 3;",
            "sparks.count += 3;",
            "fx.next.burst();",
            "fx.name.length();",
            "fx.cells[0]++;",
            "fx.weights[1] = 2;",
            "order.append(fx.cells.length);",
            "fx.all[fx.slot].burst();",
            "fx.all[8].toString();",
            "fx.all[fx.slot - 1].burst();",
            "Fx.shared.burst();",
            "Fx.none().toString();",
            "fx.find(1).count++;",
            "((Fx) thing).burst();",
            "(fx == null ? fx : sparks).burst();",
            "List.of(fx).get(0).next.burst();",
            "synchronized (fx.name) { order.append(1); }",
            "throw fx.error;",
            "Runnable later = () -> sparks.burst(); later.run();");

    private static final String FIELDS =
            "Fx sparks; Fx fx = new Fx(); Object thing; StringBuilder order = new StringBuilder();";

    private static final String PROBE = "List<String> probe() { List<String> seen = new ArrayList<>();"
            + USES.stream()
                    .map(use -> " try { " + use + " } catch (NullPointerException e) {"
                            + " seen.add(e.getMessage() + order + e.getStackTrace()[0].getClassName()); }")
                    .collect(Collectors.joining())
            + " return seen; }";

    @Test
    void forPackageMembersOfAnotherFile() {
        List<?> java = messagesOfTheJvm();
        assertThat(messagesAfter(MEMBERS.replace("public ", ""), PROBE)).isEqualTo(java);
    }

    @Test
    void forMembersThatASaveAdds() {
        List<?> java = messagesOfTheJvm();
        for (String members : List.of(MEMBERS, MEMBERS.replace("public ", ""))) {
            messagesAfter("", "");
            write(members, PROBE);
            game.reload();
            assertThat(messages()).isEqualTo(java);
        }
    }

    @Test
    void forTheJdksMethodsThatCombineCallbacks() {
        game.script("A", "Comparator<String> order; public void start() { order.reversed(); }")
                .play("A");
        assertThat(game.suspended())
                .endsWith("Cannot invoke \"java.util.Comparator.reversed()\" because \"this.order\" is null");
    }

    @Test
    void aMethodThatHasNoRoomForTheChecksStillLoads() {
        game.source("Fx", "public class Fx { int n; }")
                .script("A", "Fx fx = new Fx(); public void start() { " + "fx.n++;".repeat(3_000) + " }")
                .play("A");
        assertThat(game.get("A.fx.n")).isEqualTo(3_000);
    }

    private List<?> messagesOfTheJvm() {
        List<?> messages = messagesAfter(MEMBERS, PROBE);
        assertThat(messages).hasSameSizeAs(USES);
        assertThat(messages.get(0)).isEqualTo("Cannot invoke \"Fx.burst()\" because \"this.sparks\" is nullA");
        return messages;
    }

    private List<?> messagesAfter(String members, String probe) {
        game.close();
        write(members, probe);
        game.play("A");
        return messages();
    }

    private void write(String members, String probe) {
        game.source("Fx", "public class Fx { " + members + " }")
                .source(
                        "A",
                        "public class A extends Component implements Supplier<Object> { " + FIELDS + probe
                                + " public Object get() { return " + (probe.isEmpty() ? "List.of()" : "probe()")
                                + "; } }");
    }

    private List<?> messages() {
        return (List<?>) ((Supplier<?>) game.component("A")).get();
    }
}
