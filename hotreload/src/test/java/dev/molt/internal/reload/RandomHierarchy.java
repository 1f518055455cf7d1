package dev.molt.internal.reload;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A random family of classes, to which random edits are made. Every version compiles. */
final class RandomHierarchy {
    private static final int CLASSES = 5;
    private static final List<String> METHODS = List.of("m0", "m1", "m2", "toString");
    private static final List<String> STATICS = List.of("s0", "s1");
    private static final List<String> FIELDS = List.of("f0", "f1", "f2");
    private static final List<String> EXTRAS =
            List.of("constructor", "anonymous", "nested", "counter", "locked", "open");

    private final Random random;
    private final int[] parents = new int[CLASSES];

    /** For each class, and last for the interface, its members with a number that an edit changes. */
    private final List<Map<String, Integer>> members = new ArrayList<>();

    RandomHierarchy(long seed) {
        random = new Random(seed);
        IntStream.rangeClosed(0, CLASSES).forEach(i -> members.add(new TreeMap<>()));
        Arrays.setAll(parents, i -> i == 0 ? -1 : random.nextInt(i));
        IntStream.range(0, 20).forEach(i -> edit());
        // A method that was loaded as synchronized takes a swap to lose that.
        members.forEach(own -> own.remove("locked"));
    }

    void edit() {
        int type = random.nextInt(CLASSES + 1);
        List<String> kind = type == CLASSES
                ? METHODS.subList(0, 3)
                : List.of(METHODS, METHODS, STATICS, FIELDS, FIELDS, EXTRAS).get(random.nextInt(6));
        String member = kind.get(random.nextInt(kind.size()));
        Integer before = members.get(type).remove(member);
        int choice = random.nextInt(4);
        if (before == null || choice == 0) {
            members.get(type).put(member, random.nextInt(100));
        } else if (choice == 1 && type > 0 && type < CLASSES) {
            members.get(parents[type]).putIfAbsent(member, before);
        }
        // The caller that is never saved needs these.
        members.get(CLASSES).putIfAbsent("m0", 0);
        for (String lasting : List.of("s0", "f0")) {
            if (!has(CLASSES - 1, lasting)) {
                members.get(0).put(lasting, 1);
            }
        }
    }

    /** By class name. {@code Report.fresh()} describes new objects, and {@code Report.use(..)} changes and describes those given. */
    Map<String, String> sources() {
        Map<String, String> sources = new TreeMap<>();
        sources.put(
                "Face",
                "public interface Face {"
                        + join(
                                members.get(CLASSES).keySet(),
                                name -> " default String %s() { return \"I%d\"; }"
                                        .formatted(name, members.get(CLASSES).get(name)))
                        + " }");
        IntStream.range(0, CLASSES).forEach(i -> sources.put("C" + i, sourceOf(i)));
        sources.put("Caller", """
public class Caller { static class Low extends C4 { public String m0() { return "low" + super.m0(); } }
public static String call(C4 c) { java.util.function.Supplier<String> held = c::m0; return held.get() + c.f0 + C4.s0() + new Low().m0(); } }""");
        String all = join(IntStream.range(0, CLASSES).boxed().toList(), i -> "new C" + i + "(),");
        sources.put(
                "Report",
                "public class Report { public static Face[] make() { return new Face[] {" + all + "}; }"
                        + " public static String fresh() { return use(make())"
                        + join(classesWith("constructor"), i -> " + use(new C" + i + "(7L, \"x\"))") + "; }"
                        + " public static String use(Face... all) { String s = \"\"; for (Face o : all) { s += \"\\n\""
                        + join(members.get(CLASSES).keySet(), name -> " + o." + name + "()") + ";"
                        + join(IntStream.range(0, CLASSES).boxed().toList(), this::useOf)
                        + " if (o instanceof C4 c) s += Caller.call(c); } return s; }"
                        + " public static String counters() { return \"\""
                        + join(classesWith("counter"), i -> " + \" \" + ++C" + i + ".counter" + i) + "; } }");
        return sources;
    }

    private String useOf(int type) {
        Function<List<String>, List<String>> present =
                names -> names.stream().filter(name -> has(type, name)).toList();
        return " if (o instanceof C%d c) s += \" \" + c.own%d()".formatted(type, type)
                + join(
                        present.apply(METHODS),
                        name -> name.equals("toString") ? " + java.util.List.of(c)" : " + c." + name + "()")
                + join(present.apply(STATICS), name -> " + C" + type + "." + name + "()")
                + join(present.apply(List.of("f1")), name -> " + \",\" + c.f1++")
                + join(present.apply(List.of("f0", "f2")), name -> " + \",\" + c." + name)
                + (members.get(type).containsKey("open") ? " + c.secret" + type + "()" : "") + ";";
    }

    private String sourceOf(int type) {
        Map<String, Integer> own = members.get(type);
        String name = "C" + type;
        StringBuilder text = new StringBuilder("public class " + name
                + (type == 0 ? " implements Face" : " extends C" + parents[type]) + " { public " + name + "() {}\n");
        own.forEach((member, number) ->
                text.append(declarationOf(type, member, number)).append('\n'));
        text.append(
                (own.containsKey("open") ? "public" : "private") + (own.containsKey("locked") ? " synchronized" : "")
                        + " String secret" + type + "() { return \"\" + Thread.holdsLock(this); }\n");
        text.append("final Object held%d = new Object() { public String toString() { return \"held%d\"; } };\n"
                .formatted(type, type));
        text.append("public String own%d() { return held%d + secret%d()".formatted(type, type, type));
        text.append(own.containsKey("nested") ? " + new In" + type + "().peek()" : "");
        return text.append(own.containsKey("anonymous") ? " + extra" + type + "()" : "")
                .append("; } }")
                .toString();
    }

    private String declarationOf(int type, String member, int number) {
        if (METHODS.contains(member)) {
            boolean isInherited = type > 0 && has(parents[type], member)
                    || type > 0 && members.get(CLASSES).containsKey(member);
            return "public String %s() { return \"%d:%d\"%s%s; }"
                    .formatted(
                            member,
                            type,
                            number,
                            isInherited && number % 2 == 0 ? " + super." + member + "()" : "",
                            has(type, "f2") && number % 3 == 0 ? " + f2" : "");
        } else if (STATICS.contains(member)) {
            return "public static String %s() { return \"s%d\"; }".formatted(member, number);
        }
        return switch (member) {
            case "constructor" ->
                "public C%d(long n, String s) { %s init%d(n); } private void init%d(long n) { %s }"
                        .formatted(
                                type,
                                type > 0 && members.get(parents[type]).containsKey(member)
                                        ? "super(n + 1, s);"
                                        : "this();",
                                type,
                                type,
                                has(type, "f1") ? "f1 += n;" : "");
            case "anonymous" ->
                "String extra%d() { return new Object() { String f() { return \"a%d\" + secret%d(); } }.f(); }"
                        .formatted(type, number, type);
            case "nested" ->
                "private class In%d { private String peek() { return \"n%d\" + secret%d(); } }"
                        .formatted(type, number, type);
            case "counter" -> "public static int counter%d = 0;".formatted(type);
            case "locked", "open" -> "";
            default -> "public long %s = %d;".formatted(member, number);
        };
    }

    private boolean has(int type, String member) {
        return type >= 0 && (members.get(type).containsKey(member) || has(parents[type], member));
    }

    private List<Integer> classesWith(String member) {
        return IntStream.range(0, CLASSES)
                .filter(i -> members.get(i).containsKey(member))
                .boxed()
                .toList();
    }

    private static <T> String join(Collection<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining());
    }
}
