package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.Site;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.diff.FileDiff;
import dev.molt.internal.reload.load.LoadedFile;
import dev.molt.internal.reload.rewrite.Rewritten;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Gives a patched file's lambdas stable method names. A live lambda calls its body by name, such as {@code lambda$0},
 * and the compiler numbers the bodies in order. Inserting a lambda would thus make live ones run the wrong code. So a
 * lambda keeps the names of its previous version if its signature and captures are the same, and otherwise gets names
 * that were never used.
 */
final class LambdaNames {
    /**
     * Maps each lambda's two methods, its body and the factory that creates it, from {@code class.name} as compiled to
     * the name that the method gets in the loaded class.
     */
    private final Map<String, String> names = new HashMap<>();

    private final Set<String> takenBodies = new HashSet<>();
    private final Map<String, ClassNode> olds;
    private final Map<String, ClassNode> news;
    private final LoadedFile loaded;

    private LambdaNames(LoadedFile loaded, Map<String, ClassNode> olds, Map<String, ClassNode> news) {
        this.loaded = loaded;
        this.olds = olds;
        this.news = news;
    }

    /**
     * Chooses the method names that a patched file's lambdas get in the loaded class. Each lambda has two methods: its
     * body, and the static factory that creates it. The result maps {@code class.name}, as compiled, to the name to
     * use.
     *
     * @param news the rewritten classes of the new version
     * @param serial a number that no other patch of this loader has
     */
    static Map<String, String> choose(
            LoadedFile loaded, FileDiff edit, Map<String, ClassNode> news, BuildType buildType, int serial)
            throws NeedsSwap {
        Rewritten oldFile = loaded.unit().rewritten(buildType);
        List<Site> newSites = edit.after().rewritten(buildType).sites();
        LambdaNames naming = new LambdaNames(
                loaded, oldFile.sites().isEmpty() ? Map.of() : ClassFiles.read(oldFile.classes()), news);
        for (Site old : oldFile.sites()) {
            Site successor = edit.sites().get(old);
            if (successor != null && !old.isClass()) {
                newSites.stream()
                        .filter(site ->
                                site.isCopyOf(successor) && !naming.names.containsKey(site.host() + "." + site.id()))
                        .min(Comparator.comparing(site -> site != successor))
                        .ifPresent(site -> naming.inherit(old, site));
            }
        }
        for (ClassNode type : news.values()) {
            for (MethodNode method : type.methods) {
                if (ClassFiles.isLambdaBody(method.name) || method.name.startsWith(Site.FACTORY_PREFIX)) {
                    naming.names.putIfAbsent(type.name + "." + method.name, method.name + "$" + serial);
                }
            }
        }
        // Deserialization finds a lambda by the name that the compiler gave its body. So in a file with a serializable
        // lambda, no body may be renamed.
        if (news.values().stream()
                        .anyMatch(type ->
                                type.methods.stream().anyMatch(method -> method.name.equals("$deserializeLambda$")))
                && naming.names.entrySet().stream()
                        .anyMatch(name -> !name.getKey().endsWith("." + name.getValue()))) {
            throw new NeedsSwap(edit.path(), "lambdas came, went or moved beside a serializable one");
        }
        return naming.names;
    }

    /** Gives the class's methods, and its references to them, the chosen names. */
    static void apply(Map<String, String> names, ClassNode type) {
        for (MethodNode method : type.methods) {
            method.name = names.getOrDefault(type.name + "." + method.name, method.name);
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof InvokeDynamicInsnNode dynamic) {
                    dynamic.name = names.getOrDefault(type.name + "." + dynamic.name, dynamic.name);
                    dynamic.bsmArgs = Arrays.stream(dynamic.bsmArgs)
                            .map(argument -> argument instanceof Handle target
                                    ? new Handle(
                                            target.getTag(),
                                            target.getOwner(),
                                            names.getOrDefault(
                                                    target.getOwner() + "." + target.getName(), target.getName()),
                                            target.getDesc(),
                                            target.isInterface())
                                    : argument)
                            .toArray();
                }
            }
        }
    }

    private void inherit(Site old, Site site) {
        InvokeDynamicInsnNode before = creation(olds, old);
        InvokeDynamicInsnNode after = creation(news, site);
        if (!old.host().equals(site.host())
                || !old.captures().equals(site.captures())
                || !form(before).equals(form(after))) {
            return;
        }
        String body = ((Handle) after.bsmArgs[1]).getName();
        if (ClassFiles.isLambdaBody(body)) {
            // The compiler may copy a lambda, as from a field initializer into each constructor. The copies can share
            // one body method, so keep the old name only if all of them give that method the same name.
            String name = loaded.loadedName(old.host(), ((Handle) before.bsmArgs[1]).getName());
            String given = names.get(site.host() + "." + body);
            if (given == null ? !takenBodies.add(site.host() + "." + name) : !given.equals(name)) {
                return;
            }
            names.put(site.host() + "." + body, name);
        }
        names.put(site.host() + "." + site.id(), loaded.loadedName(old.host(), old.id()));
    }

    /**
     * Returns the {@code invokedynamic} instruction that creates the site's lambda. Molt has moved it into a static
     * factory method, whose name is the site's id.
     */
    private static InvokeDynamicInsnNode creation(Map<String, ClassNode> types, Site site) {
        MethodNode factory = requireNonNull(types.get(site.host())).methods.stream()
                .filter(method -> method.name.equals(site.id()))
                .findFirst()
                .orElseThrow();
        return (InvokeDynamicInsnNode) factory.instructions.getLast().getPrevious();
    }

    /**
     * Returns what the JDK builds into the class that it generates for a lambda, such as the interface and the types of
     * the captured values, so that two versions can be compared. The name of the lambda's body is left out.
     */
    private static List<Object> form(InvokeDynamicInsnNode creation) {
        List<Object> form = new ArrayList<>(List.of(creation.name, creation.desc));
        for (Object argument : creation.bsmArgs) {
            form.add(
                    argument instanceof Handle target && ClassFiles.isLambdaBody(target.getName())
                            ? target.getTag() + target.getDesc()
                            : argument);
        }
        return form;
    }
}
