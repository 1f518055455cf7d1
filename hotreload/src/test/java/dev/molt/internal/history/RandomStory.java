package dev.molt.internal.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Generates a class {@code Story} whose coroutines wait inside ordinary Java. Each statement is followed by a {@link #GAP}, where an edit can insert another.
 */
final class RandomStory {
    static final String GAP = "/*.*/";
    private static final int METHODS = 3;

    private final Random random;
    private int names;
    private int method;

    private RandomStory(Random random) {
        this.random = random;
    }

    static String source(Random random) {
        return new RandomStory(random).story();
    }

    private String story() {
        StringBuilder text = new StringBuilder("""
                public class Story {
                public String said = ""; public int frame; int total;
                void say(Object word) { said += word + "@" + frame + " "; }
                static void nothing(long unused) {}
                class Door implements AutoCloseable { public void close() { say("closed"); } }
                record Pair(long left, Object right) {}
                interface Step<T> { @Coroutine T take(T value); }
                static class Base { @Coroutine int act(int n) { Wait.frames(1); return n + 1; } }
                static class Sub extends Base { @Coroutine int act(int n) { return super.act(n) * 2 + super.act(0); } }
                @Coroutine <T> T echo(T value, int depth) { Wait.frames(depth % 2); return depth == 0 ? value : echo(value, depth - 1); }
                @Coroutine double half(long n) { Wait.seconds(0.03); return n / 2.0; }
                @Coroutine public void run() { for (int round = 0; round < 50; round++) { Wait.frames(1);
                try { say(m0(round)); } catch (IllegalStateException e) { say(e.getMessage()); } } }
                """);
        for (method = 0; method < METHODS; method++) {
            text.append("@Coroutine int m%d(int p) {\n%s return p; }\n".formatted(method, block(List.of("p"), 2)));
        }
        return text + "}";
    }

    private String block(List<String> outer, int depth) {
        List<String> ints = new ArrayList<>(outer);
        return IntStream.range(0, 2 + random.nextInt(2))
                .mapToObj(unused -> statement(ints, depth) + GAP + "\n")
                .collect(Collectors.joining());
    }

    private String statement(List<String> ints, int depth) {
        String v = "v" + names++;
        String e = number(ints, 2);
        Supplier<String> inner = () -> block(ints, depth - 1);
        return switch (random.nextInt(depth == 0 ? 8 : 16)) {
            case 0 -> {
                ints.add(v);
                yield "int %s = %s;".formatted(v, e);
            }
            case 1 -> "%s += %s; Wait.frames(%d);".formatted(pick(ints), e, random.nextInt(3));
            case 2 -> "say(\"%s\" + %s + %s);".formatted(v, e, number(ints, 1));
            case 3 ->
                "long %1$s = %2$s * 5_000_000_000L; float f%1$s = -0.5f; Object o%1$s = null; char c%1$s = 'x'; Wait.frames(1); say(%1$s + \" \" + f%1$s + o%1$s + c%1$s);"
                        .formatted(v, e);
            case 4 -> "int %1$s = frame + 2; Wait.until(() -> frame >= %1$s);".formatted(v);
            case 5 ->
                "say(new Pair(%s, p %% 2 == 0 ? new Pair(1, half(%s)) : echo(\"%s\", 1)));".formatted(e, pick(ints), v);
            case 6 ->
                "if (%s %% 7 == 0) %s"
                        .formatted(
                                e,
                                random.nextBoolean() ? "return 3;" : "throw new IllegalStateException(\"" + v + "\");");
            case 7 ->
                "int[] %1$s = {1, %2$s}; %1$s[echo(0, 1)] += half(4); total += %1$s[0] + %1$s[1]; say(total);"
                        .formatted(v, e);
            case 8 -> "if (%s %% 2 == 0) { %s } else { %s }".formatted(e, inner.get(), inner.get());
            case 9 ->
                "for (int %1$s = 0; %1$s < 3; %1$s++) { if (%1$s == 1) continue; %2$s say(%1$s); }"
                        .formatted(v, inner.get());
            case 10 ->
                "for (Object %1$s : %2$s) { %3$s say(%1$s); }"
                        .formatted(
                                v, random.nextBoolean() ? "List.of(1, 2)" : "new String[] {\"s\", \"t\"}", inner.get());
            case 11 ->
                "try { %2$s } catch (IllegalStateException %1$s) { Wait.frames(1); say(%1$s.getMessage()); } finally { %3$s }"
                        .formatted(v, inner.get(), block(ints, 0));
            case 12 ->
                "switch (\"k\" + %s %% 3) { case \"k0\": { %s } case \"k1\": { %s } break; default: Wait.frames(2); }"
                        .formatted(e, inner.get(), inner.get());
            case 13 -> "try (Door %1$s = new Door()) { %2$s }".formatted(v, inner.get());
            case 14 ->
                "Step<Integer> %1$s = n%1$s -> { Wait.frames(1); return n%1$s + 1; }; say(%1$s.take(%2$s));"
                        .formatted(v, e);
            default ->
                "if (echo((Object) %2$s, 1) instanceof Integer %1$s) { %3$s say(%1$s); }".formatted(v, e, inner.get());
        };
    }

    private String number(List<String> ints, int depth) {
        Supplier<String> inner = () -> number(ints, depth - 1);
        return switch (random.nextInt(depth == 0 ? 2 : 9)) {
            case 0 -> String.valueOf(random.nextInt(9));
            case 1 -> pick(ints);
            case 2, 3 -> "(" + inner.get() + " + " + inner.get() + ")";
            case 4 -> "echo(" + inner.get() + ", " + random.nextInt(3) + ").intValue()";
            case 5 -> (random.nextBoolean() ? "new Base()" : "((Base) new Sub())") + ".act(" + inner.get() + ")";
            case 6 -> "(%s > 3 ? %s : (int) half(%s))".formatted(inner.get(), inner.get(), inner.get());
            case 7 ->
                "(switch (%s %% 2) { case 0 -> { Wait.frames(1); yield %s; } default -> 5; })"
                        .formatted(inner.get(), inner.get());
            default -> method + 1 < METHODS ? "m" + (method + 1) + "(" + inner.get() + ")" : "1";
        };
    }

    private String pick(List<String> ints) {
        return ints.get(random.nextInt(ints.size()));
    }
}
