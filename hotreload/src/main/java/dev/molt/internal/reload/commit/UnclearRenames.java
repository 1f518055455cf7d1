package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.FieldRenames;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.LiveObjects;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.plan.Program;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;

/** Has a save wait that seems to rename fields which the code does not tell apart. A guess could give one the other's value. */
final class UnclearRenames {
    private UnclearRenames() {}

    static void requireNone(LiveWorld world, ClassMapping mapping) {
        Program before = mapping.before().program();
        Program after = mapping.after().program();
        Set<String> saved = mapping.editedFiles();
        List<String> suspects = saved.stream()
                .flatMap(path -> requireNonNull(before.unit(path)).classes().values().stream())
                .filter(old -> losesField(old, after.classNamed(old.name())))
                .map(ClassLinks::name)
                .toList();
        if (suspects.isEmpty()) {
            return;
        }
        Map<String, ClassNode> olds = read(before, saved);
        Map<String, ClassNode> news = read(after, saved);
        for (String className : suspects) {
            ClassNode now = news.get(className);
            Class<?> type = requireNonNull(mapping.before().load(className));
            List<String> unclear = now == null || !ScriptLoader.isInitialized(type)
                    ? List.of()
                    : FieldRenames.of(requireNonNull(olds.get(className)), now, olds, news)
                            .unclear();
            Field field = unclear.isEmpty() ? null : Layout.of(type).declaredField(unclear.get(0));
            if (field != null
                    && (Modifier.isStatic(field.getModifiers())
                            || !LiveObjects.of(Set.of(type), world, mapping.before())
                                    .isEmpty())) {
                throw new SaveWaits(
                        field,
                        "'" + field.getName() + "' seems to be renamed, and only @FormerName(\"" + field.getName()
                                + "\") can tell which field it is now");
            }
        }
    }

    private static boolean losesField(ClassLinks old, @Nullable ClassLinks now) {
        return now != null
                && old.members().keySet().stream()
                        .anyMatch(member ->
                                member.indexOf('(') < 0 && !now.members().containsKey(member));
    }

    private static Map<String, ClassNode> read(Program program, Set<String> paths) {
        Map<String, ClassNode> classes = new TreeMap<>();
        paths.forEach(path -> classes.putAll(
                ClassFiles.read(requireNonNull(program.unit(path)).file().classes())));
        return classes;
    }
}
