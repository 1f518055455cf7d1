package dev.molt.internal.reload.diff;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.Site;
import dev.molt.internal.reload.bytecode.SiteMatcher;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.plan.Unit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.tree.ClassNode;

/**
 * How two versions of a file differ.
 *
 * @param classes the differences of the classes that both versions have
 * @param sites maps each lambda, method reference, and anonymous or local class of the old version to its match in the
 *     new one, if it has one
 */
public record FileDiff(Unit before, Unit after, Map<String, ClassDiff> classes, Map<Site, Site> sites) {
    public static FileDiff of(Unit before, Unit after, BuildType buildType) {
        Map<String, ClassNode> olds = ClassFiles.read(before.file().classes());
        Map<String, ClassNode> news =
                before == after ? olds : ClassFiles.read(after.file().classes());
        Map<String, ClassDiff> classes = new TreeMap<>();
        news.keySet().stream()
                .filter(olds::containsKey)
                .forEach(name -> classes.put(
                        name, ClassDiff.of(requireNonNull(olds.get(name)), requireNonNull(news.get(name)))));
        return new FileDiff(
                before,
                after,
                classes,
                SiteMatcher.match(
                        before.rewritten(buildType).sites(),
                        after.rewritten(buildType).sites(),
                        name -> name));
    }

    public String path() {
        return after.path();
    }

    /**
     * Whether the edit changes only the bodies of ordinary methods, and no declaration, constructor, lambda or
     * anonymous class.
     */
    boolean editsOnlyMethodBodies(BuildType buildType) {
        return addedClasses().isEmpty()
                && removedClasses().isEmpty()
                && classes.values().stream().noneMatch(type -> type.looksDifferent() || type.editsConstructor())
                && callbacksOf(before, buildType).equals(callbacksOf(after, buildType));
    }

    private static List<List<Object>> callbacksOf(Unit unit, BuildType buildType) {
        return unit.rewritten(buildType).sites().stream()
                .map(site -> List.<Object>of(
                        site.host(), site.member(), site.anchor(), site.key(), site.body(), site.captures()))
                .toList();
    }

    public List<String> addedClasses() {
        return after.classes().keySet().stream()
                .filter(name -> !classes.containsKey(name))
                .toList();
    }

    public List<String> removedClasses() {
        return before.classes().keySet().stream()
                .filter(name -> !classes.containsKey(name))
                .toList();
    }
}
