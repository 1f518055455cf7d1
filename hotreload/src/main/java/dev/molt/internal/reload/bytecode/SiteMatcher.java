package dev.molt.internal.reload.bytecode;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs old callback sites with new ones, from the surest evidence to the weakest. For example, two lambdas that are
 * assigned to the same field are paired even if their bodies differ. Where several would fit, none is chosen, and the
 * save waits.
 */
public final class SiteMatcher {
    private static final Function<Site, Object> PLACE = site -> List.of(site.member(), site.anchor());

    private static final Function<Site, Object> OUTLINE =
            site -> List.of(site.member(), site.anchor(), site.outline(), Set.copyOf(site.captures()));

    /**
     * The rules for matching an old site with a new one, most reliable first. Each rule computes a key from a site. Two
     * sites match if they have equal keys, implement the same types, and are both lambdas or both classes. A rule that
     * does not apply to a site returns a {@code new Object()}, which equals no other key.
     */
    private static final List<Function<Site, Object>> EVIDENCE = List.of(
            site -> List.of(site.member(), site.anchor(), site.key(), site.body()),
            // Match by the name of the variable that a lambda is assigned to before matching by its body, as an edit
            // may have made its body equal to another lambda's old body.
            site -> isNamed(site) ? List.of(site.member(), site.anchor(), site.key()) : new Object(),
            site -> List.of(site.member(), site.anchor(), site.body()),
            site -> List.of(site.member(), site.body()),
            OUTLINE,
            site -> site.key().isEmpty() ? new Object() : List.of(site.member(), site.anchor(), site.key()),
            site -> site.key().contains("String") ? List.of(site.member(), site.key()) : new Object(),
            site -> List.of(site.anchor(), site.body()),
            PLACE,
            // Ignore the calls in the middle of the chain that a lambda is passed through, so that it still matches
            // after an edit such as adding ".reversed()" to "comparing(lambda)".
            site -> List.of(site.member(), site.anchor().replaceFirst(" in .* in ", " in ")),
            // A string argument beside the lambda was edited too, as in an enum constant, but the result still goes to
            // the same field.
            site -> site.anchor().contains(" in field ")
                    ? List.of(
                            site.member(), site.anchor().substring(site.anchor().lastIndexOf(" in field ")))
                    : new Object(),
            // Match a lambda or local class that was both edited and moved to another method. Only the name of the
            // field that holds it, or the local class's own name, can still identify it.
            site -> site.anchor().contains("field ") || site.anchor().startsWith("class ")
                    ? site.anchor()
                    : new Object(),
            Site::body);

    private final List<Site> olds;
    private final List<Site> news;
    private final UnaryOperator<String> renamed;
    private final Map<Site, Site> pairs = new IdentityHashMap<>();

    private SiteMatcher(List<Site> olds, List<Site> news, UnaryOperator<String> renamed) {
        this.olds = new ArrayList<>(olds);
        this.news = new ArrayList<>(news);
        this.renamed = renamed;
    }

    /**
     * Maps each old site to its new one, if it has one. Both lists must be in source order. {@code renamed} gives the
     * new name of an old class.
     */
    public static Map<Site, Site> match(List<Site> olds, List<Site> news, UnaryOperator<String> renamed) {
        Map<Site, Site> originals = originals(olds);
        Map<Site, Site> newOriginals = originals(news);
        SiteMatcher matcher = new SiteMatcher(
                olds.stream().filter(site -> originals.get(site) == site).toList(),
                news.stream().filter(site -> newOriginals.get(site) == site).toList(),
                renamed);
        matcher.pairBy(PLACE, matcher::pairInPlace);
        EVIDENCE.forEach(evidence -> matcher.pairBy(evidence, (before, after) -> matcher.pairAlike(before, after)));
        matcher.pairBy(OUTLINE, matcher::pairInOrder);
        matcher.pairAcrossMethods(matcher.news, methodsOf(olds));
        matcher.pairAcrossMethods(matcher.olds, methodsOf(news));
        matcher.pairBy(Site::member, matcher::pairByReceivers);
        originals.forEach((copy, original) -> {
            Site successor = matcher.pairs.get(original);
            if (successor != null) {
                matcher.pairs.put(copy, successor);
            }
        });
        return matcher.pairs;
    }

    /**
     * Finds the old sites that seem to be still in the source, but whose live lambdas cannot be moved to the new code.
     * Each is mapped to the reason, for a message. {@code hasMovedAway} tests whether an unmatched site's code is now
     * in another class.
     */
    public static Map<Site, String> stranded(List<Site> olds, List<Site> news, Predicate<Site> hasMovedAway) {
        Map<Site, Site> pairs = match(olds, news, name -> name);
        Map<Site, String> stranded = new LinkedHashMap<>();
        for (Site old : olds) {
            Site successor = pairs.get(old);
            if (successor != null && capturesFor(old, successor) == null) {
                stranded.put(old, "now uses a variable that it did not capture");
            } else if (successor == null
                    && news.stream()
                            .anyMatch(site -> site.member().equals(old.member())
                                    && site.types().equals(old.types())
                                    && pairs.values().stream().noneMatch(site::isCopyOf))) {
                stranded.put(old, "has no clear match in the new code");
            } else if (successor == null && hasMovedAway.test(old)) {
                stranded.put(old, "has moved to another class");
            }
        }
        return stranded;
    }

    /**
     * Maps each site to the first site in the list that comes from the same place in the source, which is usually
     * itself. A lambda in a field's initializer has several sites, as the compiler copies it into each constructor.
     */
    private static Map<Site, Site> originals(List<Site> sites) {
        Map<Object, Site> firsts = new HashMap<>();
        Map<Site, Site> originals = new IdentityHashMap<>();
        for (Site site : sites) {
            Object source = site.isClass() || !site.member().contains("<init>") ? new Object() : site.source();
            originals.put(site, firsts.computeIfAbsent(source, unused -> site));
        }
        return originals;
    }

    private static boolean isNamed(Site site) {
        return site.anchor().matches("(?s)(field|local) .*|.*\".*");
    }

    /**
     * For each variable that the new site captures, the old name under which to find its value. Returns null if one was
     * not captured before. A single renamed variable is recognised.
     */
    public static @Nullable List<String> capturesFor(Site before, Site after) {
        List<String> missing = after.captures().stream()
                .filter(name -> !before.captures().contains(name)
                        && !name.equals(Site.THIS)
                        && !name.startsWith(Site.OWN_FIELD))
                .toList();
        if (missing.isEmpty()) {
            return after.captures();
        }
        List<String> spare = before.captures().stream()
                .filter(name -> !after.captures().contains(name) && !name.equals(Site.THIS))
                .toList();
        boolean renamed = missing.size() == 1
                && spare.size() == 1
                && after.locals().contains(missing.get(0))
                && !before.locals().contains(missing.get(0))
                && before.locals().contains(spare.get(0))
                && !after.locals().contains(spare.get(0));
        return renamed
                ? after.captures().stream()
                        .map(name -> missing.contains(name) ? spare.get(0) : name)
                        .toList()
                : null;
    }

    private void pairBy(Function<Site, Object> evidence, BiConsumer<List<Site>, List<Site>> pairing) {
        Map<Object, List<Site>> candidates = group(news, evidence, name -> name);
        group(olds, evidence, renamed)
                .forEach((key, before) -> pairing.accept(before, candidates.getOrDefault(key, List.of())));
        Set<Site> taken = Collections.newSetFromMap(new IdentityHashMap<>());
        taken.addAll(pairs.values());
        olds.removeIf(pairs::containsKey);
        news.removeIf(taken::contains);
    }

    /**
     * Pairs each lambda whose body is unchanged with the one at the same index in the other list. It does nothing if
     * the lists differ in length, or if lambdas have been reordered. So if one of two identical lambdas is edited, the
     * other is still paired with itself.
     */
    private void pairInPlace(List<Site> before, List<Site> after) {
        if (before.size() != after.size()) {
            return;
        }
        List<Integer> edited = IntStream.range(0, before.size())
                .filter(i -> !before.get(i).body().equals(after.get(i).body()))
                .boxed()
                .toList();
        boolean reordered = edited.stream()
                .anyMatch(i -> edited.stream()
                        .anyMatch(j -> before.get(i).body().equals(after.get(j).body())));
        for (int i = 0; i < before.size() && !reordered; i++) {
            if (!edited.contains(i)) {
                pairs.put(before.get(i), after.get(i));
            }
        }
    }

    /** Pairs the sites by position, if there are as many as before. */
    private void pairInOrder(List<Site> before, List<Site> after) {
        for (int i = 0; i < before.size() && before.size() == after.size(); i++) {
            pairs.put(before.get(i), after.get(i));
        }
    }

    /**
     * Pairs one method's unmatched old and new sites by position. It does so only if their numbers are equal, and each
     * pair is assigned to the same variable or passed to the same method, after the same constant argument.
     */
    private void pairByReceivers(List<Site> before, List<Site> after) {
        if (before.size() == after.size()
                && IntStream.range(0, before.size())
                        .allMatch(i -> before.get(i)
                                        .anchor()
                                        .equals(after.get(i).anchor())
                                && before.get(i).key().equals(after.get(i).key()))) {
            pairInOrder(before, after);
        }
    }

    /**
     * Pairs edited sites that have moved into a new method, or out of a removed one, as when a method is renamed.
     * {@code side} has the sites of one version, and {@code otherSidesMethods} the methods of the other version.
     */
    private void pairAcrossMethods(List<Site> side, Set<String> otherSidesMethods) {
        Set<Site> inLastingMethods = Collections.newSetFromMap(new IdentityHashMap<>());
        side.stream()
                .filter(site -> otherSidesMethods.contains(site.member().replaceFirst("(?s)(?<!<init|<clinit)>.*", "")))
                .forEach(inLastingMethods::add);
        pairBy(
                site -> inLastingMethods.contains(site) ? new Object() : List.of(site.anchor(), site.outline()),
                this::pairAlike);
    }

    private static Set<String> methodsOf(List<Site> sites) {
        return sites.stream().map(Site::methods).distinct().flatMap(Set::stream).collect(Collectors.toSet());
    }

    private void pairAlike(List<Site> before, List<Site> after) {
        boolean twins = !after.isEmpty()
                && before.stream().map(Site::body).distinct().count() == 1
                && after.stream().map(Site::body).distinct().count() == 1;
        if (twins
                && (before.size() == after.size()
                        || before.get(0).body().equals(after.get(0).body()))) {
            for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
                pairs.put(before.get(i), after.get(i));
            }
        }
    }

    private static Map<Object, List<Site>> group(
            List<Site> sites, Function<Site, Object> evidence, UnaryOperator<String> name) {
        return sites.stream()
                .collect(Collectors.groupingBy(site -> List.of(
                        site.isClass(),
                        name.apply(outermost(site.host())),
                        site.types().stream().map(name).toList(),
                        evidence.apply(site))));
    }

    private static String outermost(String className) {
        return className.replaceFirst("\\$\\d.*", "");
    }
}
