package tinyjedis.benchmarks;

import io.lettuce.core.LettuceFutures;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.RedisClient;
import tinyjedis.Client;
import tinyjedis.RedisClientPool;
import tinyjedis.Reply;
import tinyjedis.bonus.MultiplexedClient;
import tinyjedis.bonus.Pipeline;
import tinyjedis.lab.server.Endpoint;
import tinyjedis.lab.threads.Wait;

/** The clients that are compared. All take and return bytes, so that none is charged for text. */
public enum Contender {
    LOCK("our lock") {
        @Override
        Session open(Endpoint redis, int threads) {
            Client client = new Client(redis.host(), redis.port());
            return new Session(client::close) {
                @Override
                synchronized boolean get(Entry entry) {
                    return entry.is(client.get(entry.key));
                }

                @Override
                synchronized boolean set(Entry entry) {
                    return client.set(entry.key, entry.value).equals("OK");
                }
            };
        }
    },
    POOL("our pool") {
        @Override
        Session open(Endpoint redis, int threads) {
            RedisClientPool pool = new RedisClientPool(redis.host(), redis.port(), POOL_SIZE);
            return new Session(pool::close) {
                @Override
                boolean get(Entry entry) {
                    try (Client client = pool.getClient()) {
                        return entry.is(client.get(entry.key));
                    }
                }

                @Override
                boolean set(Entry entry) {
                    try (Client client = pool.getClient()) {
                        return client.set(entry.key, entry.value).equals("OK");
                    }
                }
            };
        }
    },
    MULTIPLEXER("our multiplexer") {
        @Override
        Session open(Endpoint redis, int threads) {
            MultiplexedClient client = new MultiplexedClient(redis.host(), redis.port());
            return new Session(client::close) {
                @Override
                boolean get(Entry entry) {
                    return entry.is(client.get(entry.key));
                }

                @Override
                boolean set(Entry entry) {
                    return client.set(entry.key, entry.value).equals("OK");
                }
            };
        }
    },
    PIPELINE("our pipeline") {
        @Override
        Session open(Endpoint redis, int threads) {
            Pipeline pipeline = new Pipeline(redis.host(), redis.port());
            return new Session(pipeline::close) {
                @Override
                boolean getMany(Entry entry) {
                    for (int i = 0; i < PIPELINE_LENGTH; i++) {
                        pipeline.get(entry.key);
                    }
                    return entry.isEach(pipeline.sync(), Reply::asBytes);
                }
            };
        }
    },
    JEDIS("Jedis") {
        @Override
        Session open(Endpoint redis, int threads) {
            return jedis(redis, POOL_SIZE, false);
        }
    },
    FAIR_JEDIS("fair Jedis") {
        @Override
        Session open(Endpoint redis, int threads) {
            return jedis(redis, POOL_SIZE, true);
        }
    },
    /** As a user would tune it: a connection for each thread. */
    WIDE_JEDIS("wide Jedis") {
        @Override
        Session open(Endpoint redis, int threads) {
            return jedis(redis, threads, false);
        }
    },
    LETTUCE("Lettuce") {
        @Override
        Session open(Endpoint redis, int threads) {
            var lettuce = io.lettuce.core.RedisClient.create(RedisURI.create(redis.host(), redis.port()));
            StatefulRedisConnection<byte[], byte[]> shared = lettuce.connect(ByteArrayCodec.INSTANCE);
            return new Session(lettuce::close) {
                @Override
                boolean get(Entry entry) {
                    return entry.is(shared.sync().get(entry.key));
                }

                @Override
                boolean set(Entry entry) {
                    return shared.sync().set(entry.key, entry.value).equals("OK");
                }

                @Override
                boolean getMany(Entry entry) {
                    shared.setAutoFlushCommands(false);
                    List<RedisFuture<byte[]>> replies = new ArrayList<>(PIPELINE_LENGTH);
                    for (int i = 0; i < PIPELINE_LENGTH; i++) {
                        replies.add(shared.async().get(entry.key));
                    }
                    shared.flushCommands();
                    return LettuceFutures.awaitAll(Wait.DEADLINE, replies.get(PIPELINE_LENGTH - 1))
                            && entry.isEach(
                                    replies,
                                    reply -> reply.toCompletableFuture().join());
                }
            };
        }
    };

    static final int POOL_SIZE = 8;
    static final int PIPELINE_LENGTH = 100;

    final String label;

    Contender(String label) {
        this.label = label;
    }

    abstract Session open(Endpoint redis, int threads);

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
        return new Session(jedis::close) {
            @Override
            boolean get(Entry entry) {
                return entry.is(jedis.get(entry.key));
            }

            @Override
            boolean set(Entry entry) {
                return jedis.set(entry.key, entry.value).equals("OK");
            }

            @Override
            boolean getMany(Entry entry) {
                List<Supplier<byte[]>> replies = new ArrayList<>(PIPELINE_LENGTH);
                try (var pipeline = jedis.pipelined()) {
                    for (int i = 0; i < PIPELINE_LENGTH; i++) {
                        replies.add(pipeline.get(entry.key));
                    }
                    pipeline.sync();
                }
                return entry.isEach(replies, Supplier::get);
            }
        };
    }
}
