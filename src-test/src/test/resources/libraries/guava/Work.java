package trial;

import com.google.common.cache.*;
import com.google.common.collect.*;
import com.google.common.eventbus.*;

public class Work {
    enum Team { RED, GREEN, BLUE }
    public record Hit(int damage) {}
    public static class Held {
        int health;
        @Subscribe public void on(Hit hit) { Marks.ran("held"); health -= hit.damage(); }
        //+ @Subscribe public void heal(String potion) { health += potion.length(); }
    }

    final EventBus bus = new EventBus();
    final Held[] units = {new Held(), new Held(), new Held()};
    final ImmutableMap<Team, Held> leaders = ImmutableMap.of(Team.RED, units[0], Team.GREEN, units[1], Team.BLUE, units[2]);
    final BiMap<Held, Team> teams = HashBiMap.create(leaders.entrySet().stream().collect(ImmutableMap.toImmutableMap(e -> e.getValue(), e -> e.getKey())));
    final Multiset<Hit> hits = HashMultiset.create();
    final Table<Team, Hit, Integer> lastHits = HashBasedTable.create();
    final ClassToInstanceMap<Object> services = MutableClassToInstanceMap.create();
    final LoadingCache<Hit, Held> cache = CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(5).recordStats().build(CacheLoader.from(hit -> new Held()));

    public Work() {
        for (Held unit : units) bus.register(unit);
        services.putInstance(Held.class, units[0]);
    }

    public String step(int frame) {
        Marks.ran("driver");
        Hit hit = new Hit(frame * frame % 11);
        Team team = Team.values()[frame % 3];
        bus.unregister(units[frame % 3]);
        //+ if (Marks.isLast(frame)) bus.post("potion");
        bus.post(hit);
        bus.register(units[frame % 3]);
        hits.add(hit);
        return leaders.get(team).health + " " + teams.get(units[frame % 3]) + teams.inverse().get(team).health + " " + hits.count(hit) + " "
                + lastHits.put(team, hit, frame) + services.getInstance(Held.class).health + " " + cache.getUnchecked(hit).health++ + " "
                + cache.stats().hitCount();
    }
}
