package dev.molt.internal.reload.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Graph walks over file paths, without recursion: a chain of files may be thousands long. */
public final class Graphs {
    private Graphs() {}

    /** Returns the start nodes, and every node that can be reached from them along the edges. */
    public static <T> Set<T> reach(Collection<T> starts, Function<T, ? extends Collection<T>> edges) {
        Set<T> reached = new LinkedHashSet<>(starts);
        Deque<T> open = new ArrayDeque<>(reached);
        while (!open.isEmpty()) {
            edges.apply(open.remove()).stream().filter(reached::add).forEach(open::add);
        }
        return reached;
    }

    /**
     * Splits the nodes into strongly connected components, so that the nodes of a cycle form one group. Each group
     * comes after the groups that it has edges to.
     */
    public static List<Set<String>> cycles(Set<String> nodes, Function<String, Set<String>> edges) {
        Map<String, List<String>> forward = new HashMap<>();
        Map<String, List<String>> backward = new HashMap<>();
        for (String from : nodes) {
            List<String> targets =
                    edges.apply(from).stream().filter(nodes::contains).toList();
            forward.put(from, targets);
            targets.forEach(to ->
                    backward.computeIfAbsent(to, unused -> new ArrayList<>()).add(from));
        }
        List<Set<String>> groups = new ArrayList<>();
        Set<String> placed = new HashSet<>();
        for (String node : latestFinishedFirst(nodes, backward)) {
            if (!placed.contains(node)) {
                Set<String> group = reach(
                        List.of(node),
                        from -> requireNonNull(forward.get(from)).stream()
                                .filter(to -> !placed.contains(to))
                                .toList());
                placed.addAll(group);
                groups.add(group);
            }
        }
        return groups;
    }

    /**
     * Sorts the starts and all nodes that they lead to topologically: except in a cycle, each node comes before those
     * that it has edges to.
     */
    public static <T> Deque<T> latestFinishedFirst(Collection<T> starts, Map<T, List<T>> edges) {
        Deque<T> finished = new ArrayDeque<>();
        Map<T, Iterator<T>> visited = new HashMap<>();
        Deque<T> path = new ArrayDeque<>();
        Consumer<T> visit = node -> {
            if (visited.putIfAbsent(node, edges.getOrDefault(node, List.of()).iterator()) == null) {
                path.push(node);
            }
        };
        for (T start : starts) {
            visit.accept(start);
            while (!path.isEmpty()) {
                Iterator<T> rest = requireNonNull(visited.get(path.element()));
                if (rest.hasNext()) {
                    visit.accept(rest.next());
                } else {
                    finished.push(path.pop());
                }
            }
        }
        return finished;
    }
}
