package dev.molt.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Whether thousands of edits of a class full of lambdas, each of which also adds members and removes others, fit in a small metaspace, and each gives the right results. */
public final class ManyPatchesBenchmark {
    private static final int LAMBDAS = 30;
    private static final String METASPACE = "-XX:MaxMetaspaceSize=96m";
    private static final ObjectMapper JSON = new ObjectMapper();

    private ManyPatchesBenchmark() {}

    public static void main(String[] words) throws Exception {
        int edits = new Selection(words).small() ? 150 : 3000;
        try (Workload workload = new Workload()) {
            workload.write("scripts/Rules.java", source(0));
            workload.writeScene(1, i -> "{name: 'rules', components: [{script: 'Rules'}]}");
            ProcessBuilder run = Processes.molt(workload.folder, "run", "--headless", "--no-watch", "--json");
            run.environment()
                    .merge("MOLT_OPTS", METASPACE + " -XX:+ExitOnOutOfMemoryError", (own, added) -> own + " " + added);
            try (EngineProcess engine = new EngineProcess(workload, run)) {
                ask(engine, "step 1");
                ask(engine, "play");
                measure(workload, engine, edits);
            }
        }
    }

    private static void measure(Workload workload, EngineProcess engine, int edits) throws IOException {
        int patches = 0;
        double[] millis = new double[edits];
        for (int version = 1; version <= edits; version++) {
            workload.write("scripts/Rules.java", source(version));
            long began = System.nanoTime();
            JsonNode reloaded = ask(engine, "reload");
            millis[version - 1] = (System.nanoTime() - began) / 1e6;
            patches += reloaded.path("patched").isEmpty() ? 0 : 1;
            requireResults(engine, "heldResults", version);
            requireResults(engine, "freshResults", version);
        }
        System.out.printf(
                "survived %,d edits of %d held lambdas under %s, each with the right results; %,d were patches;"
                        + " median reload %.1f ms%n",
                edits, LAMBDAS, METASPACE, patches, Timing.median(millis));
    }

    private static void requireResults(EngineProcess engine, String field, int version) throws IOException {
        String expected = results(version).boxed().toList().toString();
        String actual = ask(engine, "get rules.Rules." + field).asText();
        if (!actual.equals(expected)) {
            throw new IllegalStateException(
                    "After edit " + version + ", " + field + " is " + actual + " instead of " + expected + ".");
        }
    }

    private static JsonNode ask(EngineProcess engine, String command) throws IOException {
        JsonNode reply = JSON.readTree(engine.type(command, "\"ok\":"));
        if (!reply.path("ok").asBoolean()) {
            throw new IllegalStateException("The command '" + command + "' failed: " + reply);
        }
        return reply.path("result");
    }

    private static String source(int version) {
        String lambdas = results(version)
                .mapToObj(result -> "                () -> " + result)
                .collect(Collectors.joining(",\n"));
        return Workload.template("Rules").replace("$LAMBDAS", lambdas).replace("$V", String.valueOf(version));
    }

    /** No two lambdas or versions share a result, so an old body or a neighbour's body shows. */
    private static IntStream results(int version) {
        return IntStream.range(version * LAMBDAS, (version + 1) * LAMBDAS);
    }
}
