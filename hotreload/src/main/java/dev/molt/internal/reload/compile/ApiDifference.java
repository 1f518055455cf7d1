package dev.molt.internal.reload.compile;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.project.Hashes;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.source.SourceFile;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * How a file's API has changed, in enough detail to tell which other files must be compiled again.
 *
 * @param words the names of the changed members, so that only sources which contain one are compiled; null if every
 *     user of the types must be
 */
public record ApiDifference(List<String> types, @Nullable Set<String> words) {
    /**
     * The methods that compiled code calls although the source does not name them, such as {@code iterator} in a for
     * loop.
     */
    private static final Set<String> IMPLICIT = Set.of("<init>", "iterator", "close", "toString");

    public static ApiDifference ofEverything(List<String> types) {
        return new ApiDifference(types, null);
    }

    /**
     * Compares two versions of a file. {@code isExtended} tests whether a script extends a class, because a subclass
     * can depend on methods that it never names.
     */
    public static ApiDifference between(CompiledFile before, CompiledFile after, Predicate<String> isExtended) {
        List<String> types = Stream.concat(before.types().stream(), after.types().stream())
                .distinct()
                .toList();
        Map<String, ClassNode> olds = ApiHash.apisOf(before.classes().values());
        Map<String, ClassNode> news = ApiHash.apisOf(after.classes().values());
        if (!olds.keySet().equals(news.keySet())) {
            return ofEverything(types);
        }
        Set<String> words = new HashSet<>();
        for (ClassNode type : news.values()) {
            ClassNode old = requireNonNull(olds.get(type.name));
            boolean sameConstants = constantsOf(old).equals(constantsOf(type));
            Set<String> fields = differing(fieldsOf(old), fieldsOf(type));
            Set<String> methods = differing(methodsOf(old), methodsOf(type));
            // Recompile all users of the class if the change can affect code that never names the changed member. For
            // example, a switch depends on all of an enum's constants, a pattern on a record's components, and a lambda
            // on its interface's method.
            boolean usedUnnamed = !sameConstants
                    || !methods.isEmpty() && ((type.access & Opcodes.ACC_INTERFACE) != 0 || isExtended.test(type.name))
                    || !Collections.disjoint(methods, IMPLICIT);
            if (usedUnnamed || !headerOf(old).equals(headerOf(type))) {
                return ofEverything(types);
            }
            words.addAll(fields);
            words.addAll(methods);
        }
        return new ApiDifference(types, words);
    }

    /** Whether this difference may change the result of compiling {@code user}. In doubt, the answer is yes. */
    public boolean concerns(CompiledFile user, SourceFile source) {
        return types.stream().anyMatch(user::mentions)
                && (words == null
                        || words.stream().anyMatch(source.text()::contains)
                        || source.text().contains("\\u"));
    }

    /**
     * The names of the members that only one of the two versions has. Each map leads from a member's hash to its name.
     */
    private static Set<String> differing(Map<String, String> olds, Map<String, String> news) {
        Set<String> names = new HashSet<>();
        olds.forEach((hash, name) -> {
            if (news.remove(hash) == null) {
                names.add(name);
            }
        });
        names.addAll(news.values());
        return names;
    }

    private static List<String> constantsOf(ClassNode type) {
        return type.fields.stream()
                .filter(field -> (field.access & Opcodes.ACC_ENUM) != 0)
                .map(field -> field.name)
                .toList();
    }

    private static Map<String, String> fieldsOf(ClassNode type) {
        return type.fields.stream().collect(Collectors.toMap(field -> hashOf(field::accept), field -> field.name));
    }

    private static Map<String, String> methodsOf(ClassNode type) {
        return type.methods.stream().collect(Collectors.toMap(method -> hashOf(method::accept), method -> method.name));
    }

    private static String hashOf(Consumer<ClassVisitor> member) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V17, 0, "Member", null, null, null);
        member.accept(writer);
        return Hashes.of(writer.toByteArray());
    }

    /** Hashes the class's header alone. It removes the members from the node that it is given. */
    private static String headerOf(ClassNode type) {
        type.fields.clear();
        type.methods.clear();
        return Hashes.of(ClassFiles.write(type));
    }
}
