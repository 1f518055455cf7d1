package dev.molt.bench;

import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs the named benchmarks, or all, each in a JVM of its own. docs/performance.md describes them. Words that follow a
 * name after colons go to that benchmark; see {@link Selection}.
 */
public final class Benchmarks {
    private static final Map<String, Class<?>> BY_NAME = new LinkedHashMap<>();

    static {
        BY_NAME.put("edit", EditBenchmark.class);
        BY_NAME.put("patch", PatchBenchmark.class);
        BY_NAME.put("grow", GrowthBenchmark.class);
        BY_NAME.put("patches", ManyPatchesBenchmark.class);
        BY_NAME.put("agent", AgentBenchmark.class);
        BY_NAME.put("history", HistoryBenchmark.class);
        BY_NAME.put("scale", ScaleBenchmark.class);
        BY_NAME.put("start", StartBenchmark.class);
        BY_NAME.put("window", WindowBenchmark.class);
        BY_NAME.put("pause", PauseBenchmark.class);
        BY_NAME.put("frame", FrameBenchmark.class);
        BY_NAME.put("code", CodeBenchmark.class);
        BY_NAME.put("lerpers", LerperBenchmark.class);
        BY_NAME.put("coroutines", CoroutineBenchmark.class);
        BY_NAME.put("draw", DrawBenchmark.class);
        BY_NAME.put("blit", BlitBenchmark.class);
        BY_NAME.put("sprites", SpriteBenchmark.class);
        BY_NAME.put("colliders", ColliderBenchmark.class);
        BY_NAME.put("tiles", TileMapBenchmark.class);
        BY_NAME.put("particles", ParticleBenchmark.class);
        BY_NAME.put("scenes", SceneBenchmark.class);
        BY_NAME.put("prefabs", PrefabBenchmark.class);
        BY_NAME.put("drag", DragBenchmark.class);
        BY_NAME.put("status", StatusBenchmark.class);
        BY_NAME.put("heap", HeapBenchmark.class);
        BY_NAME.put("idle", IdleBenchmark.class);
    }

    private Benchmarks() {}

    public static void main(String[] names) throws IOException, InterruptedException {
        for (String name : names) {
            if (!BY_NAME.containsKey(name.split(":", -1)[0])) {
                System.err.println("There is no benchmark '" + name + "'. Choose from " + BY_NAME.keySet() + ".");
                System.exit(2);
            }
        }
        System.out.printf(
                "JDK %s, %s, %d cores%n",
                Runtime.version(),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors());
        boolean failed = false;
        for (String name : names.length == 0 ? BY_NAME.keySet() : List.of(names)) {
            System.out.printf("%n== %s%n", name);
            String[] words = name.split(":", -1);
            String[] options = Arrays.copyOfRange(words, 1, words.length);
            failed |= Processes.jvm(BY_NAME.get(words[0]), options)
                            .inheritIO()
                            .start()
                            .waitFor()
                    != 0;
        }
        System.exit(failed ? 1 : 0);
    }
}
