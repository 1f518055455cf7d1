package dev.molt.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The words after a benchmark's name, as in {@code patch:objects:small}. They name the workloads to run, which are all by
 * default.  {@code small} shrinks the games, to try a benchmark quickly.
 */
final class Selection {

    private static final String SMALL = "small";

    private final List<String> words;
    private final List<String> workloads;

    Selection(String[] words, String... workloads) {
        this.words = List.of(words);
        this.workloads = List.of(workloads);
        List<String> known = new ArrayList<>(this.workloads);
        known.add(SMALL);
        for (String word : words) {
            if (!known.contains(word)) {
                System.err.println("This benchmark has no option '" + word + "'. Choose from " + known + ".");
                System.exit(2);
            }
        }
    }

    boolean includes(String workload) {
        return words.contains(workload) || Collections.disjoint(words, workloads);
    }

    boolean small() {
        return words.contains(SMALL);
    }

    ConnectedGame sized(ConnectedGame game) {
        return small() ? game.small() : game;
    }
}
