package tinyjedis.benchmarks;

import io.lettuce.core.RedisURI;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.Channel;
import io.netty.handler.flush.FlushConsolidationHandler;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.RedisClient;
import tinyjedis.Client;
import tinyjedis.RedisClientPool;
import tinyjedis.Reply;
import tinyjedis.bonus.MultiplexedClient;
import tinyjedis.bonus.Pipeline;
import tinyjedis.lab.server.Endpoint;

/** The clients that are compared. All take and return bytes, so that none is charged for text. */
public enum Contender {
    LOCK("our lock"),
    POOL("our pool"),
    MULTIPLEXER("our multiplexer"),
    PIPELINE("our pipeline"),
    JEDIS("Jedis"),
    FAIR_JEDIS("fair Jedis"),
    WIDE_JEDIS("wide Jedis"),
    LETTUCE("Lettuce"),
    TUNED_LETTUCE("tuned Lettuce");

    static final int POOL_SIZE = 8;
    static final int PIPELINE_LENGTH = 100;

    final String label;

    Contender(String label) {
        this.label = label;
    }

    Session open(Endpoint redis, int threads) {
        return switch (this) {
            case LOCK -> lock(new Client(redis.host(), redis.port()));
            case POOL -> pool(new RedisClientPool(redis.host(), redis.port(), POOL_SIZE));
            case MULTIPLEXER -> {
                MultiplexedClient client = new MultiplexedClient(redis.host(), redis.port());
                yield new Session(client::get, client::set, Session::unsupported, client::close);
            }
            case PIPELINE -> pipeline(new Pipeline(redis.host(), redis.port()));
            case JEDIS, FAIR_JEDIS -> jedis(redis, POOL_SIZE, this == FAIR_JEDIS);
            case WIDE_JEDIS -> jedis(redis, threads, false);
            case LETTUCE -> lettuce(redis, new NettyCustomizer() {});
            case TUNED_LETTUCE -> lettuce(redis, new JoinFlushes());
        };
    }

    /** Lettuce makes one write for each command. With this, commands that come together share a write. */
    private static final class JoinFlushes implements NettyCustomizer {
        @Override
        public void afterChannelInitialized(Channel channel) {
            channel.pipeline().addFirst(new FlushConsolidationHandler(256, true));
        }
    }

    private static Session lock(Client client) {
        Function<byte[], byte[]> get = key -> {
            synchronized (client) {
                return client.get(key);
            }
        };
        return new Session(get, Session::unsupported, Session::unsupported, client::close);
    }

    private static Session pool(RedisClientPool pool) {
        return new Session(
                key -> {
                    try (Client client = pool.getClient()) {
                        return client.get(key);
                    }
                },
                (key, value) -> {
                    try (Client client = pool.getClient()) {
                        return client.set(key, value);
                    }
                },
                Session::unsupported,
                pool::close);
    }

    private static Session pipeline(Pipeline pipeline) {
        Function<byte[], List<byte[]>> getMany = key -> {
            repeated(key).forEach(pipeline::get);
            return pipeline.sync().stream().map(Reply::asBytes).toList();
        };
        return new Session(Session::unsupported, Session::unsupported, getMany, pipeline::close);
    }

    private static Session jedis(Endpoint redis, int connections, boolean fair) {
        ConnectionPoolConfig config = new ConnectionPoolConfig();
        config.setMaxTotal(connections);
        config.setMaxIdle(connections);
        config.setFairness(fair);
        RedisClient jedis = RedisClient.builder()
                .hostAndPort(redis.host(), redis.port())
                .poolConfig(config)
                .build();
        jedis.getPool().addObjects(connections); // hundreds would not all be open by the end of the warm-up
        Function<byte[], List<byte[]>> getMany = key -> {
            try (var pipeline = jedis.pipelined()) {
                var replies = repeated(key).map(pipeline::get).toList();
                pipeline.sync();
                return replies.stream().map(Supplier::get).toList();
            }
        };
        return new Session(jedis::get, jedis::set, getMany, jedis::close);
    }

    private static Session lettuce(Endpoint redis, NettyCustomizer tuning) {
        var resources = ClientResources.builder().nettyCustomizer(tuning).build();
        var lettuce = io.lettuce.core.RedisClient.create(resources, RedisURI.create(redis.host(), redis.port()));
        var shared = lettuce.connect(ByteArrayCodec.INSTANCE);
        Function<byte[], List<byte[]>> getMany = key -> {
            shared.setAutoFlushCommands(false);
            var replies = repeated(key).map(shared.async()::get).toList();
            shared.flushCommands();
            replies.get(PIPELINE_LENGTH - 1).toCompletableFuture().join(); // so that this thread is woken only once
            return replies.stream()
                    .map(reply -> reply.toCompletableFuture().join())
                    .toList();
        };
        return new Session(shared.sync()::get, shared.sync()::set, getMany, () -> {
            lettuce.close();
            resources.shutdown().syncUninterruptibly();
        });
    }

    private static Stream<byte[]> repeated(byte[] key) {
        return Stream.generate(() -> key).limit(PIPELINE_LENGTH);
    }
}
