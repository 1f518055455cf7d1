package dev.molt.bench;

import java.io.IOException;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A game whose scripts use each other, as real ones do. Every script calls the singleton {@code Hub} in each frame. Four
 * fifths are units, which form one cycle with the hub and use each other's package-private fields. The rest are leaves,
 * which no script uses; every other leaf reads one package-private field of a unit.
 *
 * @param scripts the number of units and leaves, at least 10
 * @param objects the number of their components, at least one for each script
 * @param hooksEverywhere whether each script has an {@code afterReload} and a {@code @ResetOnReload} static; otherwise
 *     only the edited script has a hook, with which it says that it is live
 */
record ConnectedGame(int scripts, int objects, Edit edit, boolean hooksEverywhere) {
    enum Edit {
        HUB_BODY,
        /** Each edit adds a field and a public method. */
        HUB_MEMBERS,
        /** The leaf is one that uses a package-private field. */
        LEAF_FIELD
    }

    static final String HUB = "game.core.Hub";

    private static final int PACKAGES = 8;
    private static final int COMPUTED_STATICS = 400;

    private static final String SAY_LIVE = """

                @Override
                public void afterReload() {
                    System.out.println("live %d " + java.time.Instant.now());
                }
            """;

    private static final String COUNT_RELOAD = """

                @Override
                public void afterReload() {
                    reloaded++;
                }
            """;

    private static final String RESET_STATIC = """

                @ResetOnReload
                private static int reloaded = 0;
            """;

    ConnectedGame(int scripts, int objects, Edit edit) {
        this(scripts, objects, edit, false);
    }

    /** The same game at a twentieth of the size. */
    ConnectedGame small() {
        return new ConnectedGame(Math.max(10, scripts / 20), Math.max(10, objects / 20), edit, hooksEverywhere);
    }

    Workload write() throws IOException {
        Workload workload = new Workload();
        workload.write("scripts/Probe.java", Workload.template("Probe"));
        workload.write(fileOf("game.core.Goods"), Workload.template("Goods"));
        workload.write(fileOf(HUB), hub(0, 0));
        workload.write(fileOf("game.core.Prices"), prices());
        for (int i = 0; i < scripts; i++) {
            workload.write(fileOf(className(i)), villager(i, 0, 0));
        }
        workload.writeScene(objects + 2, i -> switch (i) {
            case 0 -> "{name: 'probe', components: [{script: 'Probe'}]}";
            case 1 -> "{name: 'hub', components: [{script: 'Hub'}]}";
            default -> "{name: 'villager%d', components: [{script: '%s'}]}".formatted(i, simpleName((i - 2) % scripts));
        });
        return workload;
    }

    String editedFile() {
        return fileOf(edit == Edit.LEAF_FIELD ? className(firstLeaf()) : HUB);
    }

    /** The edited script after that many edits, of which {@code additions} were of this game's kind, and the others of a body. */
    String editedSource(int version, int additions) {
        return edit == Edit.LEAF_FIELD ? villager(firstLeaf(), version, additions) : hub(version, additions);
    }

    /** Real games have hundreds of constants that are worked out at the start. These reach the code of every district. */
    private String prices() {
        return "package game.core;\n\npublic class Prices {\n"
                + lines(
                        COMPUTED_STATICS,
                        i -> "    public static final int P%d = %s.priceOf(%d);"
                                .formatted(i, className(i % firstLeaf()), i % 3))
                + "}\n";
    }

    private String hub(int version, int additions) {
        return Workload.template("Hub")
                .replace("$CHIEFS", lines(PACKAGES, i -> "    public " + className(i) + " chief" + i + ";"))
                .replace("$MEMBERS", members(edit != Edit.LEAF_FIELD, version, additions))
                .replace("$V", String.valueOf(version));
    }

    private String villager(int number, int version, int additions) {
        boolean usesPackageAccess = number < firstLeaf() || (number - firstLeaf()) % 2 == 0;
        // The units of a package form a ring, and the hub refers to the first unit of each ring.
        int neighbour = number + PACKAGES < firstLeaf() ? number + PACKAGES : number % PACKAGES;
        return Workload.template("Villager")
                .replace("$PACKAGE", packageName(number))
                .replace("$NAME", simpleName(number))
                .replace("$NEIGHBOUR", simpleName(neighbour))
                .replace("$PARTNER", className((number * 37 + 11) % firstLeaf()))
                .replace("$USED", usesPackageAccess ? "mood" : "stamina")
                .replace("$MEMBERS", members(edit == Edit.LEAF_FIELD && number == firstLeaf(), version, additions))
                .replace("$V", String.valueOf(version));
    }

    private String members(boolean edited, int version, int additions) {
        if (!edited) {
            return hooksEverywhere ? RESET_STATIC + COUNT_RELOAD : "";
        }
        String addedFields = lines(
                edit == Edit.HUB_BODY ? 0 : additions,
                i -> "    private int added%d = 1;".formatted(i)
                        + (edit == Edit.HUB_MEMBERS ? " public int bonus%d() { return added%<d; }".formatted(i) : ""));
        return addedFields + (hooksEverywhere ? RESET_STATIC : "") + SAY_LIVE.formatted(version);
    }

    private int firstLeaf() {
        return scripts * 4 / 5;
    }

    private String className(int number) {
        return packageName(number) + "." + simpleName(number);
    }

    private String simpleName(int number) {
        return (number < firstLeaf() ? "Unit" : "Leaf") + number;
    }

    private static String packageName(int number) {
        return "game.district" + number % PACKAGES;
    }

    private static String fileOf(String className) {
        return "scripts/" + className.replace('.', '/') + ".java";
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(i -> line.apply(i) + "\n").collect(Collectors.joining());
    }
}
