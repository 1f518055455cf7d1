package dev.molt.internal.reload.update;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.bytecode.StaticBlocks;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.shape.Access;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the static fields and methods whose values or results an edit may change: the edited ones, and all that use
 * them, directly or indirectly. An initializer that names one of them may have to run again. For example, an edit of
 * {@code BASE} affects {@code static int max() { return BASE * 2; }}, and so {@code int hp = max()}.
 */
final class EditedMembers {
    private final Set<String> names = new HashSet<>();

    /** The affected fields and methods, each as its name followed by its descriptor. */
    private final Set<String> members = new HashSet<>();

    private final Set<String> files = new HashSet<>();

    /**
     * The work list: the paths of files that declare members affected by the edit. The files that depend on them have
     * yet to be searched for uses of those members.
     */
    private final Set<String> open = new HashSet<>();

    /**
     * For each class searched so far, the methods that an initializer may call, and whose results are not yet known to
     * depend on the edit.
     */
    private final Map<ClassPair, Set<String>> candidates = new HashMap<>();

    EditedMembers(List<ClassPair> edited, List<StaticEdit> statics, ClassMapping mapping) {
        for (StaticEdit edit : statics) {
            edit.pair().oldFields().values().stream()
                    .filter(field -> edit.oldName().equals(StaticBlocks.NAME)
                            || edit.oldName().equals(field.name()))
                    .forEach(field -> add(edit.pair(), field.name(), field.member()));
        }
        for (ClassPair pair : edited) {
            if (pair.hasOtherConstants()) {
                add(pair, "values", "values()[" + pair.old().descriptorString());
            }
            addMethodsOf(pair);
        }
        while (!open.isEmpty()) {
            List<Unit> users = open.stream()
                    .flatMap(mapping.before().program()::withDependents)
                    .distinct()
                    .filter(unit -> unit.usesAny(members))
                    .toList();
            open.clear();
            users.stream()
                    .flatMap(unit -> unit.classes().keySet().stream())
                    .map(name -> ClassPair.of(name, mapping))
                    .filter(Objects::nonNull)
                    .forEach(this::addMethodsOf);
        }
    }

    Set<String> names() {
        return names;
    }

    /** Returns the paths of the files that declare the affected fields and methods. */
    Set<String> files() {
        return files;
    }

    private void add(ClassPair pair, String name, String member) {
        String path = pair.oldUnit().path();
        names.add(name);
        boolean isNewMember = members.add(member);
        boolean isNewFile = files.add(path);
        if (isNewMember || isNewFile) {
            open.add(path);
        }
    }

    private void addMethodsOf(ClassPair pair) {
        Set<String> functions = candidates.computeIfAbsent(pair, EditedMembers::functionsOf);
        if (functions.isEmpty()) {
            return;
        }
        List<String> methods = methodsOf(pair).toList();
        Set<String> affected = new HashSet<>();
        for (int known = -1; known < affected.size(); ) {
            known = affected.size();
            methods.stream()
                    .filter(member -> !affected.contains(member) && isAffected(pair, member, affected))
                    .forEach(affected::add);
        }
        affected.stream().filter(functions::remove).forEach(member -> add(pair, nameOf(member), member));
    }

    /**
     * Returns the class's non-void methods that an initializer may call. These are its static methods and those that
     * its own initializers name. For a record, or a class that keeps instances of itself in static fields, all count.
     */
    private static Set<String> functionsOf(ClassPair pair) {
        Collection<SourceField> fields = pair.oldFields().values();
        String descriptor = pair.old().descriptorString();
        boolean isShared = pair.old().isRecord()
                || fields.stream()
                        .anyMatch(
                                field -> field.isStatic() && field.descriptor().equals(descriptor));
        List<Initializer> initializers = fields.stream()
                .flatMap(field -> Stream.ofNullable(field.initializer()))
                .filter(Initializer::usesScripts)
                .toList();
        return methodsOf(pair)
                .filter(member -> !member.endsWith(")V")
                        && (isShared
                                || Access.isStatic(requireNonNull(accessOf(pair).get(member)))
                                || initializers.stream().anyMatch(code -> code.namesAny(Set.of(nameOf(member))))))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static Stream<String> methodsOf(ClassPair pair) {
        return accessOf(pair).keySet().stream().filter(member -> member.indexOf('(') > 0 && !member.startsWith("<"));
    }

    private static Map<String, Integer> accessOf(ClassPair pair) {
        return requireNonNull(pair.oldUnit().classes().get(ScriptLoader.internalName(pair.old())))
                .members();
    }

    private boolean isAffected(ClassPair pair, String method, Set<String> affectedInClass) {
        MethodSummary old = requireNonNull(pair.oldCode(method));
        MethodSummary now = pair.code(method);
        return now != null
                && (!now.code().equals(old.code())
                        || !Collections.disjoint(old.fieldsRead(), names)
                        || old.calls().stream()
                                .map(MethodSummary.Call::member)
                                .anyMatch(called -> affectedInClass.contains(called) || members.contains(called)));
    }

    private static String nameOf(String method) {
        return method.substring(0, method.indexOf('('));
    }
}
