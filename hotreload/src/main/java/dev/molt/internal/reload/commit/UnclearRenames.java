package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.FieldRenames;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.carry.LiveObjects;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.carry.Statics;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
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

/**
 * Makes a save wait if it seems to rename a field, but the code does not show for certain which field has the new name.
 * A wrong guess would lose the value, or put it into the wrong field.
 */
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
            if (now != null && ScriptLoader.isInitialized(type)) {
                requireClear(
                        FieldRenames.of(requireNonNull(olds.get(className)), now, olds, news), type, world, mapping);
            }
        }
    }

    private static void requireClear(FieldRenames renames, Class<?> type, LiveWorld world, ClassMapping mapping) {
        for (String name : renames.unclear()) {
            Field field = Layout.of(type).declaredField(name);
            if (field != null && !holdersOf(field, world, mapping).isEmpty()) {
                throw new SaveWaits(
                        field,
                        SourceFacts.isPlain(type)
                                ? withoutAnnotation(name)
                                : "'" + name + "' seems to be renamed, and only @FormerName(\"" + name
                                        + "\") can tell which field it is now");
            }
        }
        renames.suspected().forEach((name, successor) -> {
            Field field = Layout.of(type).declaredField(name);
            if (field != null
                    && holdersOf(field, world, mapping).stream().anyMatch(holder -> hasState(field, holder))) {
                throw new SaveWaits(
                        field,
                        SourceFacts.isPlain(type)
                                ? withoutAnnotation(name)
                                : "'" + name + "' may be renamed to '" + successor
                                        + "', which the code fills or uses differently. If so, add @FormerName(\""
                                        + name
                                        + "\"); if not, remove the one in a save before you add the other");
            }
        });
    }

    private static String withoutAnnotation(String name) {
        return "'" + name
                + "' may be renamed, and the code does not show it for sure. Rename, add or remove one field in each save";
    }

    private static List<Object> holdersOf(Field field, LiveWorld world, ClassMapping mapping) {
        return Modifier.isStatic(field.getModifiers())
                ? List.of(Statics.HOLDER)
                : LiveObjects.of(Set.of(field.getDeclaringClass()), world, mapping.before());
    }

    /**
     * Whether the field may hold game state that would be lost. A value that came only from the initializer is not
     * lost, as the new initializer gives it again.
     */
    static boolean hasState(Field field, Object holder) {
        SourceField source = requireNonNull(SourceFacts.sourceOf(field));
        Initializer initializer = source.initializer();
        Object value = OpenField.of(field).get(holder);
        if (source.isFinal() && Likeness.isUnchangeable(value)) {
            return false;
        }
        return initializer != null && !(initializer.standsAlone() && initializer.isTimeless())
                || !Likeness.isAlike(InitialValue.orZero(field, holder), value);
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
